import { expect, test } from "vitest";
import { compilePlan, readList } from "../src/index.ts";

const goalsOf = (text, file = "TODO.md") => readList(text, file).items.map(({ goal }) => goal);

test.each([
  ["dashes", "- [x] old\n- [ ] a\n- [ ] b\n"],
  ["a mark and CRLF", "\uFEFF- [X] old\r\n- [ ] a\r\n- [ ] b"],
  ["mixed bullets", "* [ ] a\n+ [x] old\n\n1. [ ] b\n2) [x] older\n"],
  ["prose between", "# To do\n\nSoon:\n- [ ] a\nAnd later:\n- [ ] b\n\nThat is all.\n"],
  ["a group and a ticked parent", "- Backend\n  - [ ] a\n- [x] old\n\t- [ ] b\n"],
  ["examples that are no items", "---\nx: 1\n---\n```\n- [ ] no\n```\n<!--\n- [ ] no\n-->\n- [ ] a\n- [ ] b\n"],
  ["no-break spaces and colours", "-\u00a0[\u00a0]\u00a0a\n\x1b[32m- [ ] b\x1b[0m\n"],
  ["no boxes at all", "# To do\n- a\n- b\n"],
])("a list with %s reads the same", (_, text) => {
  expect(goalsOf(text)).toEqual(["a", "b"]);
});

test("what is under an item is part of it, but for what is ticked", () => {
  expect(goalsOf("- [ ] a\n  It breaks.\n  - [x] old\n  - [ ] step\n")).toEqual(["a\nIt breaks.\n- step"]);
});

test("a plan with a heading for each task keeps its overview and its commands", () => {
  const text = `# Export\n\n## Overview\nAs CSV.\n\n## Validation Commands\n- \`make test\`\n\n### Task 1: Old\n- [x] done\n
### Task 2: Write it\n- [x] done\n- [ ] quote commas\n\n## Success criteria\n- [ ] it opens\n`;
  expect(readList(text, "plan.md")).toEqual({
    goal: "Export\n\nAs CSV.\n\nAcceptance criteria:\n- it opens",
    checks: ["make test"],
    items: [{ goal: "Write it\n\n- quote commas" }],
  });
});

test("neighbours that are marked parallel do not wait for each other, unless one names the other", () => {
  const text =
    "- [ ] T1 a\n- [ ] T2 [P] b\n- [ ] T3 [P] c\n- [ ] T4 [P] d (depends on T3)\n\n## Next\n- [ ] T5 [P] e\n";
  const { tasks } = compilePlan(readList(text, "tasks.md").items);
  expect(tasks.map(({ id, dependsOn }) => `${id}:${dependsOn.at(-1) ?? ""}`)).toEqual([
    "T1:",
    "T2:T1",
    "T3:T1",
    "T4:T3",
    "T5:T4",
  ]);
});

test("stories go by priority, with their criteria, and those that pass are skipped", () => {
  const userStories = [
    { id: "S-1", title: "b", priority: 2, acceptanceCriteria: ["it holds"] },
    { id: "S-2", title: "a", priority: 1 },
    { id: "S-3", title: "old", passes: true },
  ];
  expect(goalsOf(JSON.stringify({ userStories }), "prd.json")).toEqual(["a", "b\n\nAcceptance criteria:\n- it holds"]);
});

test.each([
  ["Some thoughts.\n\n- one of them\n", "notes.md", /no list of tasks.*--goal-file notes.md --phased/],
  ['{ "userStories": [{}] }', "prd.json", /userStories.0.title/],
  ['{ "userStories": [', "prd.json", /not valid JSON/],
])("%j is refused with its cause", (text, file, message) => {
  expect(() => readList(text, file)).toThrow(message);
});
