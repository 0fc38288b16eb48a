import { expect, test } from "vitest";
import { ACCEPT, FIX, hangsAfter, runs, vetoes } from "./fake-agent.ts";
import { afterEvent, interrupting, project } from "./project.ts";
import { eventsIn } from "./stored-logs.ts";

test("a panel's seats are asked at the same time, each with its own model and lens", async () => {
  const waiting = [];
  const together = () =>
    new Promise((resolve) => waiting.push(() => resolve(ACCEPT())) === 3 && waiting.map((release) => release()));
  const app = project({ reviewer: [together] });
  const panel = ["a", "b"].map((model) => ({ harness: "reviewer", model }));
  const result = await app.start({ contract: { quorum: 3 }, panel });
  expect([result.status, result.review.gates]).toEqual(["DONE", [{ name: "review", seats: 3, accepts: 3, vetoes: 0 }]]);
  expect(app.reviewer.calls.map(({ model }) => model)).toEqual(["a", "b", "a"]);
  expect(new Set(app.reviewer.calls.map(({ prompt }) => prompt.trim().split("\n").at(-1))).size).toBe(3);
  expect(new Set(app.reviewer.calls.map(({ transcriptPath }) => transcriptPath)).size).toBe(3);
});

test("a vote that was given is not asked for again after an interruption", async () => {
  const app = project({ reviewer: [ACCEPT, hangsAfter(), hangsAfter(), ACCEPT] });
  await app.start({ contract: { quorum: 3 }, host: interrupting(afterEvent("review.finished")) });
  expect([(await app.resume()).status, app.reviewer.calls.length]).toEqual(["DONE", 5]);
});

test("the judge gets the rubric, and each gate its own", async () => {
  const app = project({ worker: [FIX, runs("touch more")], reviewer: [vetoes("not general"), ACCEPT] });
  await app.start({ contract: { rubric: "BE GENERAL", gates: [{ name: "security", rubric: "NO SHELL" }, "docs"] } });
  expect(
    app.reviewer.calls.map(({ role, env, prompt }) => [role, env.TWOKEY_GATE, prompt.includes("NO SHELL")]),
  ).toEqual([
    ["judge", undefined, false],
    ["judge", undefined, false],
    ["approver", "security", true],
    ["approver", "docs", false],
  ]);
  expect(app.worker.calls[1].prompt).toMatch(/not general[\s\S]*BE GENERAL/);
});

test("a person waives a finding by its id, which is logged and costs no call", async () => {
  const app = project({ reviewer: [vetoes("wants docs")] });
  const { review } = await app.start({ maxIterations: 1 });
  await expect(app.resume({ waive: [{ id: "F2" }] })).rejects.toThrow("has no finding F2; it has F1");
  const result = await app.resume({ waive: [{ id: review.findings[0].id, reason: "later" }] });
  expect(result).toMatchObject({ status: "DONE", spend: { calls: 2 } });
  expect(result.caveats.map(({ code }) => code)).toContain("finding-waived");
  expect(eventsIn(result.logPath).find(({ type }) => type === "finding.waived").reason).toBe("later");
});

test("nobody waives a rung", async () => {
  const app = project({ worker: [runs("touch other")] });
  await app.start({ maxIterations: 1 });
  await expect(app.resume({ waive: [{ id: "F1" }] })).rejects.toThrow("a check cannot be waived");
});
