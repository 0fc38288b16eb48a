import { expect, test, vi } from "vitest";
import { noteRun, questionOf, respond, stopRun } from "../../runs/src/index.ts";
import { startRun } from "../src/index.ts";
import { ACCEPT, FIX, hangsAfter, replies, runs } from "./fake-agent.ts";
import { project } from "./project.ts";

const last = (app) => ({ id: "last", cwd: app.cwd });
const asked = (app, other?: string) =>
  vi.waitFor(() => {
    const question = questionOf(last(app), app);
    if (!question || question.id === other) throw new Error("nothing is asked yet");
    return question;
  }, 20_000);

test("a note that comes during the last turn gets a turn of its own, and does not fail a green run", async () => {
  const noted = async (request) => {
    await noteRun({ ...last(app), text: "keep it short" }, app);
    return FIX(request);
  };
  const app = project({ worker: [noted, FIX] });
  expect(await app.start({ maxIterations: 1 })).toMatchObject({ status: "DONE", iterations: 2 });
  expect(app.worker.calls.map(({ prompt }) => prompt.includes("keep it short"))).toEqual([false, true]);
  await expect(noteRun({ ...last(app), text: "late" }, app)).rejects.toThrow("--resume");
});

test("a run that is stopped from outside is interrupted, and resumes", async () => {
  let stopped: Promise<string> | undefined;
  const stop = () => {
    stopped = stopRun(last(app), app);
  };
  const app = project({ worker: [hangsAfter(stop), FIX] });
  const { status, runId } = await app.start();
  expect([status, await stopped, (await app.resume()).status]).toEqual(["INTERRUPTED", runId, "DONE"]);
});

test("a Seal is answered from outside: a bad edit is refused, and only what was shown can be approved", async () => {
  const app = project();
  const running = app.start({ autonomous: false, host: { isAttended: true } });
  const say = ({ id }, response) => respond({ ...last(app), question: id, response }, app);
  const first = await asked(app);
  await expect(say(first, { kind: "edit", text: "cheks: true" })).rejects.toThrow("contract.yml:1");
  await say(first, { kind: "edit", text: `${first.text}rubric: be brief\n` });
  const second = await asked(app, first.id);
  await expect(say(first, { kind: "approve" })).rejects.toThrow("has been answered");
  await say(second, { kind: "approve" });
  expect(await running).toMatchObject({ status: "DONE", contract: { rubric: "be brief" } });
});

test("under oversight a question waits for its answer, at the host or from outside", async () => {
  const asks = ({ env, ...request }) =>
    runs(`echo '{"kind":"question","text":"which total?"}' > '${env.TWOKEY_OUTBOX}'`)(request);
  const approve = async () => true;
  const here = project({ worker: [asks, FIX] });
  await here.start({ autonomous: false, host: { approve, ask: async ({ text }) => `${text} 42` } });
  const there = project({ worker: [asks, FIX] });
  const running = there.start({ autonomous: false, host: { approve, isAttended: true } });
  await vi.waitFor(() => expect(questionOf(last(there), there)?.kind).toBe("note"), 20_000);
  await noteRun({ ...last(there), text: "which total? 42" }, there);
  expect((await running).status).toBe("DONE");
  for (const app of [here, there])
    expect(app.worker.calls[1].prompt).toContain("The operator answered: which total? 42");
});

test("a follow-up's author and worker know the earlier run, and it is verified on its own", async () => {
  const app = project({
    worker: [FIX, runs("echo 42 > notes.txt")],
    reviewer: [ACCEPT, replies('{"checks":["grep 42 notes.txt"]}'), ACCEPT],
  });
  const first = await app.start();
  const request = {
    cwd: app.cwd,
    contract: { goal: "write it down", checks: [] },
    follows: "last",
    settings: first.settings,
  };
  const second = await startRun(request, { home: app.home, harness: ({ harness }) => app[harness] });
  expect([second.status, second.follows, second.changes.map(({ path }) => path)]).toEqual([
    "DONE",
    first.runId,
    ["notes.txt"],
  ]);
  for (const { prompt } of [app.reviewer.calls[1], app.worker.calls[1]])
    expect(prompt).toMatch(/make the total 42.*\+42/s);
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["returns no verdict", () => true],
  ["never returns", () => new Promise(() => {})],
])("a custom rung that %s is never green", async (_what, own) => {
  const contract = { checks: [{ kind: "custom", name: "own" }] };
  const result = await project().start({ contract, verifyTimeoutMs: 300, maxIterations: 1, host: { rungs: { own } } });
  expect([result.reason.code, result.checks.at(-1).status]).toEqual(["unevaluable", "error"]);
});

test("a custom check that the host lacks is refused before any spend", async () => {
  await expect(project().start({ contract: { checks: [{ kind: "custom", name: "own" }] } })).rejects.toThrow('"own"');
});
