import { expect, test } from "vitest";
import { compileContract, compilePlan } from "../../contract/src/index.ts";
import { plannerPrompt } from "../../contract/src/planner/prompt.ts";
import { readPlanReply } from "../../contract/src/planner/reply.ts";
import { Fence } from "../../contract/src/prompts/fence.ts";
import { UsageError } from "../../core/src/index.ts";

const phases = [
  { id: "api", goal: "add the endpoint", owns: ["src/api/**"], dependsOn: [] },
  { id: "ui", goal: "add the page", verify: "npm test -- ui", dependsOn: [] },
];
const [PLAN, JSON_PLAN] = [compilePlan(phases), JSON.stringify({ phases }, null, 2)];
const contract = compileContract({
  goal: "let users export their data",
  checks: "npm test",
  criteria: "the export is CSV",
  holdout: { path: "test/unseen.test.js", content: "unseen" },
  holdoutRun: "node test/unseen.test.js",
});
const first = { contract, mode: "delegated", concurrency: 4, notes: [], feedback: [] };
const later = {
  ...first,
  mode: "batch",
  notes: ["Keep it small."],
  feedback: ["Split the page."],
  previous: PLAN,
  refusal: "a cycle",
};
const prompt = (brief) => plannerPrompt(brief, new Fence("nonce"));

test("the planner's first prompt, and one after a plan was sent back", async () => {
  await expect(`${prompt(first)}========\n${prompt(later)}`).toMatchFileSnapshot("fixtures/planner-prompts.txt");
});

test("the planner is told nothing of held-out files", () => {
  expect(prompt(later)).not.toContain("unseen");
});

test("an echo of the prompt is no plan, even if a note quotes one", () => {
  const echo = prompt({ ...later, notes: [JSON_PLAN, `\n${JSON.stringify(phases)}`] });
  expect(() => readPlanReply(echo)).toThrow(UsageError);
  expect(readPlanReply(`${echo}\n${JSON_PLAN}`)).toEqual(PLAN);
});

test.each([
  ["in prose and a fence", `Here {it} is:\n\`\`\`json\n${JSON_PLAN}\n\`\`\`\nDone.`],
  ["after a draft", `{"phases":[{"goal":"draft"}]}\nBetter:\n${JSON_PLAN}`],
  ["before a quoted file", `${JSON_PLAN}\nturbo.json has {"tasks":{"build":{}}}`],
  ["wrapped", JSON.stringify({ summary: "two", plan: { tasks: phases } })],
  ["as a bare list", `\`\`\`json\n${JSON.stringify(phases)}\n\`\`\`\nSee [1].`],
  [
    "with an executor and blanks",
    JSON.stringify({
      phases: phases.map((phase) => ({ ...phase, executor: "x:y", rubric: "", forbids: null, title: "t" })),
    }),
  ],
])("a plan is found %s", (_, reply) => {
  expect(readPlanReply(reply)).toStrictEqual(PLAN);
});

test.each([
  ["I cannot.", /no JSON object with "phases"/],
  ['{"phases": [{"goal": "a",}]}', /as JSON it fails with/],
  ['{"phases": []}', /plan is empty/],
  ['{"phases": [{"id": "a"}]}', /goal is missing/],
  ['{"phases": [{"goal": "a", "depends_on": []}]}', /did you mean "dependsOn"/],
])("the reply %j is sent back with its fault", (reply, message) => {
  expect(() => readPlanReply(reply)).toThrow(message);
});
