import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sessionsOf } from "../../runs/src/index.ts";
import { Secrets } from "../../workspace/src/secrets/secrets.ts";
import { openDiagnostics } from "../src/world/diagnostics.ts";
import { FIX } from "./fake-agent.ts";
import { GOAL, project, scratchFolder } from "./project.ts";

function withSecret(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return value;
}

async function runWith(events, settings?) {
  const app = project();
  app.worker.run = async function* (request) {
    yield* events;
    return FIX(request);
  };
  const { logPath } = await app.start(settings);
  const file = (name) => path.join(path.dirname(logPath), "output", name);
  return { file, sessions: () => sessionsOf({ id: "last", cwd: app.cwd }, app) };
}

test("a run's calls are listed in order, and each can be read without its secrets", async () => {
  const secret = withSecret("DEPLOY_TOKEN", "correct-horse-battery");
  const { sessions } = await runWith([
    { type: "message", text: `I found ${secret}` },
    { type: "tool", name: "edit", detail: "total.txt" },
  ]);
  const { calls, read } = sessions();
  expect(calls).toMatchObject([
    { task: "main", role: "worker", iteration: 1, status: "completed", usage: { input: 100 } },
    { task: "main", role: "approver", gate: "review", status: "completed" },
  ]);
  expect(calls[0].endedAt).toBeLessThanOrEqual(calls[1].startedAt);
  expect(read(calls[0].id)).toMatchObject({
    prompt: expect.stringContaining(GOAL),
    events: [{ text: "I found [redacted]" }, { name: "edit", detail: "total.txt" }],
    reply: "Done.",
  });
  expect(read("../log")).toBeUndefined();
});

test("a flood keeps its two ends, and says how much is missing", async () => {
  const flood = Array.from({ length: 3000 }, (_, index) => ({ type: "message", text: `${index} ${"x".repeat(2000)}` }));
  const { sessions, file } = await runWith(flood);
  const { calls, read } = sessions();
  const { events } = read(calls[0].id);
  expect(calls[0].status).toBe("completed");
  expect([events[0].text, events.at(-1).text]).toEqual([flood[0].text, flood.at(-1).text]);
  expect(events.length - 1 + events.find(({ type }) => type === "omitted").count).toBe(flood.length);
  expect(fs.statSync(file(`${calls[0].id}.events.jsonl`)).size).toBeLessThan(1_200_000);
});

test("a torn transcript gives what it has, and a call with only a raw log gives that", async () => {
  const { sessions, file } = await runWith([{ type: "message", text: "hello" }]);
  const [worker, approver] = sessions().calls.map(({ id }) => id);
  const torn = file(`${worker}.events.jsonl`);
  fs.truncateSync(torn, fs.statSync(torn).size - 20);
  fs.rmSync(file(`${approver}.events.jsonl`));
  fs.writeFileSync(file(`${approver}.log`), "raw words");

  expect(sessions().read(worker)).toMatchObject({ status: "unfinished", events: [{ text: "hello" }], reply: "Done." });
  expect(sessions().read(approver)).toMatchObject({ role: "approver", status: "unknown", raw: "raw words" });
});

test.each([
  [`key sk-ant-${"a1".repeat(12)}.`, "key [redacted]."],
  [`ghp_${"A".repeat(36)}`, "[redacted]"],
  ["postgres://app:p@ss@db.test/x", "postgres://[redacted]@db.test/x"],
  [`https://${"f".repeat(40)}@git.test/a`, "https://[redacted]@git.test/a"],
  ["https://a.test/?api_key=abcdef123456&page=2", "https://a.test/?api_key=[redacted]&page=2"],
  ["-H 'Authorization: Bearer abc.def-12345' x", "-H 'Authorization: Bearer [redacted]' x"],
  ['{"authorization":"Basic dXNlcjpwYXNz"}', '{"authorization":"Basic [redacted]"}'],
  ["ssh://git@git.test/a, a task-with-a-long-name, at http://localhost:80/@me", undefined],
])("redacts %s", (text, redacted) => {
  expect(Secrets.ofEnv().redact(text)).toBe(redacted ?? text);
});

test("diagnostics stay JSON, with no secret in a message, an error or a prompt", () => {
  const secret = withSecret("DB_PASSWORD", 'two "quoted"\nlines');
  const folder = scratchFolder();
  const err = new Error("cannot reach https://me:hunter22@a.test", { cause: new Error(secret) });
  openDiagnostics(folder).error({ err, prompt: `use\nsk-${"b".repeat(20)}` }, `saw ${JSON.stringify(secret)}`);
  const text = fs.readFileSync(path.join(folder, "diagnostics.log"), "utf8");
  expect(text).not.toMatch(/quoted|hunter22|bbbb/);
  expect(JSON.parse(text)).toMatchObject({ prompt: "use\n[redacted]", msg: 'saw "[redacted]"' });
});
