import { expect, test } from "vitest";
import { ACCEPT, acceptDespite, GREEN, ladderOf, red, tree, veto } from "./facts.ts";
import { prepared } from "./scripted-run.ts";

test.each([
  ["low", "finish"],
  ["medium", "finish"],
  ["high", "work"],
  ["critical", "work"],
])("an acceptance with a %s finding leads to %s", (severity, type) => {
  expect(prepared().passes("1").review(acceptDespite(severity)).next.type).toBe(type);
});

test.each([[["review", "security"]], [["review", "review"]]])("the last of the gates %j can still veto", (gates) => {
  expect(prepared({ gates }).passes("1").review(ACCEPT).review(veto("no")).next.type).toBe("work");
});

test("a result for another tree is refused", () => {
  const other = { task: "main", tree: tree("2") };
  const run = prepared().turn("1");
  expect(() => run.record({ ...other, type: "ladder.finished", ladder: ladderOf(GREEN) })).toThrow("refused");
  expect(() => run.verify(GREEN).review(ACCEPT, other)).toThrow("refused");
  expect(() => run.review(ACCEPT).record({ ...other, type: "task.finished", unjudged: [] })).toThrow("refused");
});

test("an edit to the folder takes both keys away, and costs no iteration", () => {
  const run = prepared().passes("1").review(ACCEPT).editFolder("2");
  expect(run.next).toMatchObject({ type: "verify", tree: tree("2") });
  expect(run.verify(red("2")).next).toMatchObject({ type: "work", iteration: 2 });
});

test("a folder that keeps changing is judged again twice, and then the judged tree stands", () => {
  const run = prepared().passes("1").review(ACCEPT).editFolder("2").verify(GREEN).review(ACCEPT);
  expect(run.next.recheck).toBe(true);
  run.editFolder("3").verify(GREEN).review(ACCEPT);
  expect(run.next).toMatchObject({ type: "finish", tree: tree("3"), recheck: false });
});
