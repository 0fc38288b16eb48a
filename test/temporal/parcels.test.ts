import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTemporal } from "../../scripts/temporal-server.mjs";
import { expectDone } from "../support/scenario.ts";
import { phase } from "../wave/crew.ts";
import { Fleet } from "./fleet.ts";

const home = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-temporal-"));
let server: Awaited<ReturnType<typeof startTemporal>>;
beforeAll(async () => {
  server = await startTemporal(home);
});
afterAll(() => {
  server?.stop();
  fs.rmSync(home, { recursive: true, force: true });
});

test("a worker ignores what the user's folder ignores, by rules outside the tree too, and nothing else", async () => {
  const worker = "echo made-on-the-worker | tee local.conf > vault/key; ls -d spool tools/dep > a.txt";
  const app = new Fleet(server.address, { worker: `mkdir -p vault; ${worker}` });
  app.sh("printf 'local.conf\\ntools/\\n' >> .git/info/exclude; mkdir spool vault; echo '*' > vault/.gitignore");
  app.write("local.conf", "mine\n");
  app.write("../theirs/git/ignore", "*.txt\n");
  await app.hireWith({ XDG_CONFIG_HOME: path.join(app.top, "theirs") }, "one");
  const flags = [...app.clusterFlags, "--setup-cmd", "mkdir -p tools; touch tools/dep"];
  expectDone(await app.plan([phase("a")], "cat a.txt", ...flags));
  expect([app.read("a.txt"), app.read("local.conf")]).toEqual(["spool\ntools/dep\n", "mine\n"]);
  expect(app.pushed()).not.toContain("made-on-the-worker");
});

test("no secret reaches the remote in a check's output, a note, a finding or a worker's reason to stop", async () => {
  const note = `printf '{"kind":"fact","text":"I use %s"}' "$DEPLOY_TOKEN" > "$TWOKEY_OUTBOX"`;
  const app = new Fleet(server.address, {
    files: {
      ".gitignore": ".env*\n",
      "api/.env.local": '\uFEFFexport DB_PASSWORD="hush-of-the-user"\r\nREGION=northernmost\r\n',
    },
    worker: `${note}; echo $TURN > a.txt; [ $TWOKEY_TASK = a ] || echo "BLOCKED: $DEPLOY_TOKEN is refused"`,
    approver: `echo '{"verdict":"accept","findings":[{"severity":"low","description":"saw '$DEPLOY_TOKEN'"}]}'`,
  });
  await app.hireWith({ DEPLOY_TOKEN: "hush-of-the-worker" }, "one");
  await app.plan([phase("a")], "cat api/.env.local; false", ...app.clusterFlags, "--max-iterations", "1");
  const pushed = app.pushed();
  const kept = ["I use [redacted]", "saw [redacted]", "[redacted] is refused", "REGION=northernmost"];
  expect([pushed.match(/hush-of[\w-]*/g), kept.filter((text) => pushed.includes(text))]).toEqual([null, kept]);
});

test("a worker that cannot push, set up or start a check is named, and no agent is blamed", async () => {
  const stopOn = async (own: Record<string, string>, verify: string, ...flags: string[]) => {
    const app = new Fleet(server.address, { worker: "echo $TURN > a.txt" });
    app.sh("mkdir ../tools; ln -s /bin/false ../tools/only-here");
    await app.hireWith({ DEPLOY_TOKEN: "hush-of-the-worker", ...own }, "one");
    app.env.PATH += `:${app.top}/tools`;
    const { reason } = await app.plan([phase("a", { verify })], "cat a.txt", ...app.clusterFlags, ...flags);
    return `${app.turns("a")} ${reason.code} ${reason.message}`;
  };
  const readOnly = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "url./nowhere/.pushInsteadOf", GIT_CONFIG_VALUE_0: "/" };
  const stops = await Promise.all([
    stopOn(readOnly, "cat a.txt"),
    stopOn({}, "cat a.txt", "--setup-cmd", '[ -z "$MACHINE" ] || { echo "$DEPLOY_TOKEN is refused"; exit 3; }'),
    stopOn({}, "only-here"),
  ]);
  expect(stops).toEqual([
    expect.stringMatching(/^0 cluster-failed .*worker one, the git remote/),
    expect.stringMatching(/^0 cluster-failed .*worker one, .* exited 3 \(\[redacted\] is refused\)/),
    expect.stringMatching(/^1 cluster-failed .*worker one, `only-here` could not start/),
  ]);
});

test("Ctrl-C ends a setup that is under way on a worker", async () => {
  const app = new Fleet(server.address, { worker: "" });
  await app.hire("one");
  const setup = `[ -z "$MACHINE" ] || { echo $$ > ${app.desk}/pid; touch ${app.desk}/ready; exec sleep 200; }`;
  const { status } = await app.cutShort("SIGINT", app.runArgs("false", ...app.clusterFlags, "--setup-cmd", setup));
  expect([status, app.sh('ps -o stat= -p "$(cat "$DESK/pid")" || :')]).toEqual(["INTERRUPTED", ""]);
});

test("a playbook task's own folder lasts from turn to turn, and its checks find it on any machine", async () => {
  const check = 'test -s "$TWOKEY_TASK_FILE" && "$TWOKEY_TASK_DIR/bin/probe" && ! test -e "$TWOKEY_TASK_DIR/once"';
  const head = { outputs: ["a.txt"], checks: [{ id: "kept", cmd: check }] };
  const app = new Fleet(server.address, {
    files: {
      "pb/playbook.yml": "name: pb\n",
      "pb/tasks/a/TASK.md": `---\n${JSON.stringify(head)}\n---\nWrite a.txt.\n`,
    },
    worker: `cd "$TWOKEY_TASK_DIR"; echo "$TURN $DEPLOY_TOKEN" >> turns
      if [ $TURN = 1 ]; then mkdir bin; echo true > bin/probe; chmod +x bin/probe; touch once; else rm once; fi
      cut -c1 turns > "$TWOKEY_WORKSPACE/a.txt"`,
  });
  await app.hireWith({ DEPLOY_TOKEN: "hush-of-the-worker" }, "one");
  const flags = ["-d", "--json", "--max-iterations", "2", ...app.agentFlags, ...app.clusterFlags];
  expectDone((await app.twokey("playbook", "run", "pb", ...flags)).json);
  expect([app.read("a.txt"), app.pushed().includes("hush-of")]).toEqual(["1\n2\n", false]);
});
