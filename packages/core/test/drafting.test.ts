import { expect, test } from "vitest";
import { ACCEPT, CRASHED, created, GREEN_ALREADY, LIMITED, red, taskSpec, veto } from "./facts.ts";
import { ScriptedRun } from "./scripted-run.ts";

const begin = (shape = { generate: true, checks: [] }) => new ScriptedRun(created([taskSpec("main", shape)]));
const NO = veto("it can be gamed");

test("a draft is tried, and then sealed", () => {
  const run = begin().draft().tryDraft().seal().prepare(red("0"));
  expect([run.task.contract.goal, run.next.type]).toEqual(["finish drafted", "work"]);
});

test("three drafts go back at most, and a resume gives the author three more", () => {
  const run = begin()
    .draft()
    .tryDraft(GREEN_ALREADY)
    .draft({ status: "refused", objections: [{ code: "invalid", detail: "prose" }] });
  expect(run.draft().tryDraft(GREEN_ALREADY).stopReason).toMatchObject({
    code: "contract-unsound",
    objections: GREEN_ALREADY,
  });
  expect(run.stop().resume().next.type).toBe("draft");
});

test("an author's limit is waited out, and its crashes are named as its own", () => {
  const run = begin().draft(LIMITED);
  expect(run.next).toMatchObject({ type: "draft", notBefore: 5000 });
  expect(run.draft(CRASHED).draft(CRASHED).stopReason).toMatchObject({ code: "harness-crash", role: "author" });
});

test("feedback goes to the author, and a person's edit never does", () => {
  const run = begin()
    .draft()
    .tryDraft()
    .record({ type: "draft.returned", task: "main", feedback: "more" })
    .draft()
    .tryDraft();
  run.record({ type: "draft.edited", task: "main", contract: taskSpec("edited").contract }).tryDraft(GREEN_ALREADY);
  expect([run.next.type, run.task.drafting.objections]).toEqual(["seal", GREEN_ALREADY]);
  expect(() => run.seal().record({ type: "draft.edited", task: "main", contract: taskSpec("again").contract })).toThrow(
    "refused",
  );
});

test("under attack, a draft must get past the critics and be solved", () => {
  const run = begin({ generate: true, checks: [], adversarial: true }).draft().tryDraft().votes(NO, NO, ACCEPT);
  run
    .draft()
    .tryDraft()
    .votes(ACCEPT, NO, ACCEPT)
    .solve([{ code: "unsolved", command: "npm test" }]);
  run.draft().tryDraft().votes(ACCEPT, ACCEPT, ACCEPT).solve().seal().prepare(red("0")).passes("1");
  expect([run.next.role, run.votes(ACCEPT, ACCEPT, ACCEPT).next.role]).toEqual(["refuter", "approver"]);
});

test("an attack on a person's own contract only warns", () => {
  const run = begin({ adversarial: true })
    .tryDraft()
    .votes(NO, NO, NO)
    .solve([{ code: "unsolved", command: "npm test" }]);
  expect([run.next.type, run.task.drafting.objections.map(({ code }) => code)]).toEqual([
    "seal",
    ["criticised", "unsolved"],
  ]);
});
