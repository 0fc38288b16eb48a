import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { TemporalDispatcher } from "../../packages/temporal/src/index.ts";
import { freePort, startTemporal } from "../../scripts/temporal-server.mjs";
import { MockModel } from "../agents/mock/model.ts";
import { TOKENS } from "../agents/mock/wire.ts";
import { expectDone } from "../support/scenario.ts";
import { phase, statuses, taskIn, WRITE_OWN } from "../wave/crew.ts";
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

const batch = (app: Fleet, phases: object[], acceptance: string, ...flags: string[]) =>
  app.planArgs(phases, acceptance, "--mode", "batch", ...app.clusterFlags, ...flags);
const HANG = 'echo $$ > "$DESK/pid"; signal ready; exec sleep 200';
// An orphan that has been killed stays listed until init reaps it.
const isAlive = (app: Fleet) => /^[^Z]/.test(app.sh('ps -o stat= -p "$(cat "$DESK/pid")" || :'));
const saidToWait = (child) =>
  new Promise((said) => child.stderr.on("data", (text) => /none on the queue/.test(text) && said(true)));

test("two workers share a plan, with the contract's setup and without the user's ignored files, and leave no ref", async () => {
  const files = { ".gitignore": ".env\nnode_modules/\n", ".env": "TOKEN=only-on-this-machine\n", "wip.txt": "" };
  const worker = `signal $TWOKEY_TASK; await a; await b; [ -e .env ] || cat node_modules/dep wip.txt > $TWOKEY_TASK.txt`;
  const app = new Fleet(server.address, { files, worker });
  app.write("wip.txt", "uncommitted\n");
  await Promise.all([app.hire("one", "--concurrency", "1"), app.hire("two", "--concurrency", "1")]);
  const setup = ["--setup-cmd", "mkdir -p node_modules; echo installed > node_modules/dep"];
  const { json, stderr } = await app.twokey(...batch(app, [phase("a"), phase("b")], "cat a.txt b.txt", ...setup));
  expectDone(json);
  expect(app.read("a.txt")).toBe("installed\nuncommitted\n");
  expect(stderr).toMatch(/on one.*on two|on two.*on one/s);
  expect([taskIn(json, "a").rechecked, app.refs()]).toEqual([expect.arrayContaining(["a"]), ""]);
  expect(app.sh("git -C ../remote.git cat-file --batch-all-objects --batch | grep -ac only-on-this || :")).toBe("0");
  expect(fs.readdirSync(path.join(json.logPath, "../output/tasks/a")).join()).toContain("worker.log");
  expect((await app.twokey("runs", "replay")).code).toBe(0);
});

test("a lost worker's task waits for another, says so, and goes on from its last finished iteration", async () => {
  const worker = `echo "$MACHINE $TWOKEY_ITERATION" >> a.log; [ $TWOKEY_ITERATION = 1 ] && exit; [ $MACHINE = doomed ] && { ${HANG}; }; ${WRITE_OWN}`;
  const app = new Fleet(server.address, { worker });
  const doomed = await app.hire("doomed");
  const { child, ended } = app.start(batch(app, [phase("a")], "cat a.txt"));
  await app.signalled("ready");
  await doomed.kill("SIGKILL");
  await saidToWait(child);
  await app.hire("healthy");
  expectDone((await ended).json);
  expect([app.read("a.log"), isAlive(app)]).toEqual(["doomed 1\nhealthy 2\n", false]);
});

test("a coordinator that is killed attaches to the turn that is still running, and Ctrl-C cancels one", async () => {
  const worker = `case $TWOKEY_TASK$TURN in a1) signal started; await go;; b1) echo half > kept.txt; ${HANG};; esac; ${WRITE_OWN}`;
  const app = new Fleet(server.address, { worker });
  await app.hire("one");
  const first = app.start(batch(app, [phase("a"), phase("b", { dependsOn: ["a"] })], "cat a.txt b.txt"));
  await app.signalled("started");
  first.child.kill("SIGKILL");
  await first.ended;
  const second = app.start(["--resume", "last", "--json"]);
  app.write("../desk/go", "");
  await app.signalled("ready");
  second.child.kill("SIGINT");
  const { code, json } = await second.ended;
  expect([code, statuses(json).a, app.turns("a"), isAlive(app), app.refs()]).toEqual([130, "DONE", [1], false, ""]);
  expectDone(await app.resume("--engine", "local"));
  expect(app.read("kept.txt")).toBe("half\n");
});

test("after a kill, a resume on this machine cancels the turn that is away, which leaves no ref", async () => {
  const app = new Fleet(server.address, { worker: `[ -n "$MACHINE" ] && { ${HANG}; }; ${WRITE_OWN}` });
  const worker = await app.hire("one");
  await app.cutShort("SIGKILL", batch(app, [phase("a")], "cat a.txt"));
  expectDone(await app.resume("--engine", "local"));
  await vi.waitUntil(() => !isAlive(app), { timeout: 30_000, interval: 200 });
  await worker.kill("SIGTERM");
  expect(app.refs()).toBe("");
});

test("what is green only on a worker never lands, a budget cancels remote work, and so a plain run's turn goes away too", async () => {
  const app = new Fleet(server.address, {
    worker: `[ -e "$DESK/slow" ] && { ${HANG}; }; echo "$MACHINE $TURN" > a.txt`,
  });
  await app.hire("one");
  const lenient = [phase("a", { verify: 'test -s a.txt && [ -n "$MACHINE" ]' })];
  const refused = (await app.twokey(...batch(app, lenient, "true", "--max-iterations", "1"))).json;
  expect([statuses(refused).a, app.has("a.txt")]).toEqual(["FAILED", false]);
  expectDone(await app.run("grep one a.txt", ...app.clusterFlags));
  app.write("../desk/slow", "");
  const { reason } = await app.run("false", ...app.clusterFlags, "--budget-time", "8s");
  expect([reason.code, isAlive(app)]).toEqual(["budget", false]);
});

test("when its last worker has left a run says so and waits, and a worker of another version refuses its steps", async () => {
  const app = new Fleet(server.address, { worker: WRITE_OWN });
  await (await app.hire("early")).kill("SIGTERM");
  const { child, ended } = app.start(batch(app, [phase("a")], "cat a.txt"));
  await saidToWait(child);
  await app.hire("late");
  expectDone((await ended).json);

  const other = await TemporalDispatcher.connect({
    address: server.address,
    taskQueue: app.env.TEMPORAL_TASK_QUEUE,
    version: "99.0.0",
  });
  const watcher = { signal: new AbortController().signal, onBeat() {}, onIdle() {} };
  await expect(other.carryOut({ id: "of-another-version" }, watcher)).rejects.toThrow(/late runs twokey .*99\.0\.0/);
  await other.close();
});

test.each([
  ["server", async () => ["--temporal-address", `127.0.0.1:${await freePort()}`], /Temporal server at 127/],
  ["remote", async () => ["--remote", "../nowhere.git"], /git remote .*nowhere/],
])(
  "an unreachable %s stops the run before any spend, and it resumes on this machine",
  async (_what, flags, message) => {
    const app = new Fleet(server.address, { worker: WRITE_OWN });
    const given = await flags();
    const args = batch(app, [phase("a")], "cat a.txt").map((arg, place, all) =>
      all[place - 1] === given[0] ? given[1] : arg,
    );
    const { reason, spend } = (await app.twokey(...args)).json;
    expect([reason.code, reason.message, spend.calls]).toEqual(["cluster-failed", expect.stringMatching(message), 0]);
    expectDone(await app.resume("--engine", "local"));
  },
);

test("a sandbox holds on a worker", async () => {
  const app = new Fleet(server.address, { worker: `echo x > ~/outside; cat ~/.ssh/id > a.txt; echo done >> a.txt` });
  app.write("../home/.ssh/id", "secret\n");
  await app.hire("one");
  const flags = ["--sandbox", "--sandbox-write", app.desk, "--setup-cmd", "touch ~/by-setup || :"];
  expectDone((await app.twokey(...batch(app, [phase("a")], "cat a.txt", ...flags))).json);
  expect([app.read("a.txt"), app.has("../home/outside"), app.has("../home/by-setup")]).toEqual([
    "done\n",
    false,
    false,
  ]);
});

test("a remote with a token in it is refused, since workers are told the remote", async () => {
  const flags = ["--engine", "temporal", "--remote", "https://a-token@127.0.0.1/a.git"];
  const { code, stderr } = await new Fleet(server.address, {}).twokey("a goal", "--verify-cmd", "true", ...flags);
  expect([code, stderr.includes("credential helper"), stderr.includes("a-token")]).toEqual([2, true, false]);
});

test("a server that is lost in the middle of a turn stops the run, which resumes on this machine", async () => {
  const doomed = await startTemporal(home);
  onTestFinished(() => void doomed.stop());
  const app = new Fleet(doomed.address, { worker: `[ -n "$MACHINE" ] && { ${HANG}; }; ${WRITE_OWN}` });
  await app.hire("one");
  const { ended } = app.start(batch(app, [phase("a")], "cat a.txt"));
  await app.signalled("ready");
  doomed.stop();
  const { json, code, stderr } = await ended;
  expect(json?.reason, `exit ${code}: ${stderr}`).toMatchObject({
    code: "cluster-failed",
    message: expect.stringContaining(`Temporal server at ${doomed.address}`),
  });
  expect(app.refs()).toBe("");
  expectDone(await app.resume("--engine", "local"));
});

test("candidates compete on workers, and a playbook's children run there", async () => {
  const app = new Fleet(server.address, { worker: 'echo "$MACHINE $TWOKEY_CANDIDATE" > a.txt' });
  await app.hire("one");
  expect(expectDone(await app.run('grep "one 2" a.txt', "--candidates", "3", ...app.clusterFlags)).winner).toBe(2);

  app.sh(`cp -R '${path.join(import.meta.dirname, "../../examples/playbooks")}' .`);
  const flags = ["--mode", "batch", "-d", "--json", ...app.agentFlags, ...app.clusterFlags];
  const { plan } = expectDone((await app.twokey("playbook", "run", "playbooks/nested", ...flags)).json);
  expect(plan.tasks.filter(({ machine }) => machine === "one").length).toBe(6);
  expect(app.read("playbooks/nested/reports/south/index.md")).toContain("Lisbon");
});

test("a worker's key stays with it, and its spend arrives while the turn lasts, so a token budget cuts that short", async () => {
  const model = await MockModel.start();
  onTestFinished(() => model.close());
  model.play([{ tool: "shell", input: { command: "sleep 200" } }]);
  const app = new Fleet(server.address, { env: { OPENAI_API_KEY: "dummy-key-of-the-worker" } });
  await app.hire("one");
  delete app.env.OPENAI_API_KEY;
  const worker = ["--harness", "openai", "--base-url", `${model.url}/v1`, "--model", "mock-model"];
  const flags = [...worker, "--llm-provider", "command", "--llm-cmd", "false", "--budget-tokens", "1", "-d", "--json"];
  const { json, stderr } = await app.twokey("a goal", "--verify-cmd", "false", ...flags, ...app.clusterFlags);
  expect([json?.reason?.code, json?.spend?.tokens], stderr).toEqual(["budget", TOKENS.chat]);
  expect(app.sh("git -C ../remote.git cat-file --batch-all-objects --batch | grep -ac dummy-key || :")).toBe("0");
});

test("a call that is waiting to be tried again when the connection closes does not bring the process down", async () => {
  const doomed = await startTemporal(home);
  onTestFinished(() => void doomed.stop());
  const script = `
    const { TemporalDispatcher } = await import(process.argv[1]);
    const dispatcher = await TemporalDispatcher.connect({ address: process.argv[2], version: "0.0.0" });
    console.log("connected");
    await new Promise((resolve) => process.stdin.once("end", resolve).resume());
    dispatcher.cancel("order").catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 500));
    await dispatcher.close();`;
  const entry = path.join(import.meta.dirname, "../../packages/temporal/dist/index.js");
  const child = spawn(process.execPath, ["--input-type=module", "-e", script, entry, doomed.address], {
    env: { HOME: home },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "exit"), text(child.stderr)]);
  await once(child.stdout, "data");
  await doomed.stop();
  child.stdin.end();

  const [[code], stderr] = await ended;
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
});
