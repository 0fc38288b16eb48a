import { expect, test } from "vitest";
import { Fence } from "../../src/fence.ts";
import { approverPrompt } from "../../src/review/prompt.ts";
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
  goal: "make double right",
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
