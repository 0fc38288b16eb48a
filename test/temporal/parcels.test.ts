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
