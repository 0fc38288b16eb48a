import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { ACCEPT, FIX, hangsAfter, runs, setsTotal, usageOf } from "./fake-agent.ts";
import { afterEvent, atStep, interrupting, project } from "./project.ts";
import { linesOf, textOf } from "./stored-logs.ts";

test("a log cut after any line resumes to DONE, repeats no finished step and loses no spend", async () => {
  const wrongThenRight = (request) => setsTotal(request.env.TWOKEY_ITERATION === "1" ? 41 : 42)(request);
  const app = project({ worker: [wrongThenRight] });
  const totalAtLine = [];
  const onProgress = ({ type }) => type === "event" && totalAtLine.push(app.read("total.txt"));
  const { logPath, contractHash } = await app.start({ host: { onProgress } });
  const steps = app.steps();
  expect(steps).toEqual(["seal", "prepare", "work", "verify", "work", "verify", "review", "finish"]);

  const lines = linesOf(logPath);
  for (const [index, total] of totalAtLine.entries()) {
    const kept = lines.slice(0, index + 1);
    const finishedSteps = kept.filter(
      (line) => !/"type":"(run\.created|turn\.started|folder\.writing)"/.test(line),
    ).length;
    fs.writeFileSync(logPath, textOf(kept));
    app.write("total.txt", total);
    const result = await app.resume();
    expect(result, `cut after line ${kept.length}`).toMatchObject({
      status: "DONE",
      contractHash,
      iterations: 2,
      spend: { tokens: 210 },
    });
    const repeated = app.steps().filter((step) => step !== "sync-folder");
    expect(repeated, `cut after line ${kept.length}`).toEqual(steps.slice(finishedSteps));
  }
});

describe("Ctrl-C", () => {
  test.each([
    ["seal", ["seal", "prepare", "work", "verify", "review", "finish"]],
    ["prepare", ["prepare", "sync-folder", "work", "verify", "review", "finish"]],
    ["verify", ["verify", "review", "finish"]],
  ])("during %s leaves a run that resumes with that step", async (step, rest) => {
    const app = project();
    const host = { ...interrupting(atStep(step)), approve: async () => true };
    expect((await app.start({ autonomous: false, host })).status).toBe("INTERRUPTED");
    app.steps();
    expect(await app.resume({ autonomous: true })).toMatchObject({ status: "DONE", iterations: 1 });
    expect(app.steps()).toEqual(rest);
  });

  test("during a turn keeps its edits and its spend, and costs no iteration", async () => {
    const ctrlC = new AbortController();
    const halfway = () => {
      fs.writeFileSync(path.join(app.worker.calls[0].cwd, "draft.txt"), "half done");
      ctrlC.abort();
    };
    const app = project({ worker: [hangsAfter(halfway, { usage: usageOf(7) }), FIX] });
    const stopped = await app.start({ host: { signal: ctrlC.signal } });
    expect(stopped).toMatchObject({ status: "INTERRUPTED", iterations: 0, changes: [{ path: "draft.txt" }] });
    expect(await app.resume()).toMatchObject({ status: "DONE", iterations: 1, spend: { tokens: 117 } });
    expect(app.read("draft.txt")).toBe("half done");
  });

  test("during a review repeats only the review", async () => {
    const ctrlC = new AbortController();
    const app = project({ reviewer: [hangsAfter(() => ctrlC.abort()), ACCEPT] });
    expect((await app.start({ host: { signal: ctrlC.signal } })).status).toBe("INTERRUPTED");
    app.steps();
    expect((await app.resume()).status).toBe("DONE");
    expect(app.steps()).toEqual(["review", "finish"]);
  });

  test("after the sign-off comes too late to undo DONE", async () => {
    expect((await project().start({ host: interrupting(afterEvent("review.finished")) })).status).toBe("DONE");
  });
});

test("a resume keeps the stored settings, takes a higher cap, and gives its note to both agents", async () => {
  const app = project({ worker: [setsTotal(41), FIX] });
  const settings = { worker: { harness: "worker", model: "large" }, maxIterations: 1, agentTimeoutMs: 1234 };
  const stopped = await app.start(settings);
  expect(stopped).toMatchObject({ status: "FAILED", reason: { code: "max-iterations" } });

  const resumed = await app.resume({ maxIterations: 2, note: "count the towels" });
  expect(resumed).toMatchObject({ status: "DONE", contractHash: stopped.contractHash });
  expect(resumed.settings).toEqual({ ...stopped.settings, maxIterations: 2 });
  expect(app.worker.calls[1]).toMatchObject({ model: "large", timeoutMs: 1234 });
  for (const { calls } of [app.worker, app.reviewer]) expect(calls.at(-1).prompt).toContain("count the towels");
});

test("a resume that tries to move the bar is refused, and logs nothing", async () => {
  const app = project();
  const { logPath } = await app.start({ host: interrupting(atStep("prepare")) });
  const before = linesOf(logPath);
  await expect(app.resume({ checks: ["true"] })).rejects.toThrow('Unrecognized key: "checks"');
  expect(linesOf(logPath)).toEqual(before);
});

test("a run whose program was missing goes on once it is there", async () => {
  const app = project();
  const program = path.join(app.scratch, "tool");
  const stopped = await app.start({ contract: { checks: [`${program} check.sh`] } });
  expect(stopped).toMatchObject({ reason: { code: "unevaluable" }, spend: { calls: 0 } });
  fs.symlinkSync("/bin/sh", program);
  expect((await app.resume()).status).toBe("DONE");
});

describe("the folder of a run that works there, if it changes", () => {
  test("between a stop and its resume is judged as it now is", async () => {
    const app = project();
    await app.start({ inFolder: true, host: interrupting(afterEvent("ladder.finished")) });
    app.write("total.txt", "41\n");
    app.steps();
    expect(await app.resume()).toMatchObject({ status: "DONE", iterations: 2 });
    expect(app.steps()).toEqual(["verify", "work", "verify", "review", "finish"]);
  });

  test("during the review loses both keys", async () => {
    const acceptWhileUserEdits = () => {
      app.write("total.txt", "41\n");
      return ACCEPT();
    };
    const app = project({ reviewer: [acceptWhileUserEdits] });
    expect(await app.start({ inFolder: true, maxIterations: 1 })).toMatchObject({ status: "FAILED", review: null });
  });

  test("during every review ends on a judged tree, and says what was not judged", async () => {
    const acceptWhileUserEdits = () => {
      app.write("diary.txt", `entry ${app.reviewer.calls.length}`);
      return ACCEPT();
    };
    const app = project({ reviewer: [acceptWhileUserEdits] });
    const { status, caveats } = await app.start({ inFolder: true });
    expect([status, app.reviewer.calls.length]).toEqual(["DONE", 3]);
    expect(caveats).toContainEqual(expect.objectContaining({ code: "changed-after-review", paths: ["diary.txt"] }));
  });

  test("is never the reviewer's doing, since it reads a copy", async () => {
    const app = project({ reviewer: [runs("echo 41 > total.txt", { reply: '{"verdict":"accept"}' })] });
    expect((await app.start({ inFolder: true })).status).toBe("DONE");
    expect(app.read("total.txt")).toBe("42\n");
  });
});
