import { expect, test } from "vitest";
import { Fence } from "../../../contract/src/prompts/fence.ts";
import { ADJUDICATION, CRITIQUE } from "../../../core/src/schema/stages.ts";
import { reviewPrompt } from "../../src/review/prompt.ts";
import { readReply } from "../../src/review/reply.ts";

const patch = (path, text, whole = true) => ({
  path,
  change: "modified",
  lines: { added: 1, removed: 1 },
  text,
  whole,
});
const rung = { kind: "command", command: "npm test", status: "pass" };
const BRIEF = {
  stage: { name: "review", role: "approver", seats: 1 },
  contract: { goal: "make double right", checks: [{ kind: "command", run: "npm test" }] },
  baseline: [
    { ...rung, status: "fail", fault: { code: "exit", exitCode: 1 }, output: { stdout: "4 !== 5", stderr: "" } },
  ],
  flags: [{ severity: "low", path: "src/double.js", description: "line 1 suppresses a lint rule" }],
  heldOut: [],
  notes: ["Keep the signature."],
  rungs: [
    { ...rung, against: "sealed", tests: { passed: 2 } },
    { ...rung, against: "delivered", tests: { passed: 3, skipped: 1 } },
  ],
  caveats: [{ code: "test-renamed", from: "two", to: "doubles two" }],
  testPatches: [patch("test/double.test.js", '-test("two", check);\n+test("doubles two", check);\n')],
  otherPatches: [
    patch("src/double.js", "-n + 2\n+n * 2\n"),
    patch("src/table.js", "-[1, 2, 3", false),
    { path: "logo.png", change: "added", text: "", whole: false },
  ],
};

const approverPrompt = (brief, fence) => reviewPrompt(brief, 0, fence);

test("the approver is shown the goal, the checks, their limits, the test edits, the rest and what was cut", async () => {
  await expect(approverPrompt(BRIEF, new Fence("NONCE"))).toMatchFileSnapshot("__snapshots__/approver-prompt.txt");
});

test("an empty change is called that", () => {
  const prompt = approverPrompt({ ...BRIEF, testPatches: [], otherPatches: [] }, new Fence());
  expect(prompt).toContain("The agent changed nothing.");
});

test("an echo of the prompt is no answer", () => {
  expect(readReply(approverPrompt(BRIEF, new Fence())).status).toBe("unreadable");
});

test.for([
  ["judge", { stage: { name: "judge", role: "judge", seats: 1, rubric: "It is general." } }],
  [
    "refuter",
    { stage: { name: "refuter", role: "refuter", seats: 3 }, contract: { ...BRIEF.contract, review: "adversarial" } },
  ],
  [
    "critic",
    {
      stage: CRITIQUE,
      rungs: [],
      testPatches: [],
      otherPatches: [],
      heldOut: [{ path: "test/held.js", content: "held" }],
    },
  ],
  ["adjudicator", { stage: ADJUDICATION, rungs: [], claim: "the test wants 5" }],
])("the %s's prompt, an echo of which is no answer", async ([name, brief]) => {
  const prompt = reviewPrompt({ ...BRIEF, ...brief }, 1, new Fence("NONCE"));
  expect(readReply(prompt).status).toBe("unreadable");
  await expect(prompt).toMatchFileSnapshot(`__snapshots__/${name}-prompt.txt`);
});
