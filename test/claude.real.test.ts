import { beforeAll, expect, test } from "vitest";
import { NODE_PROJECT, RIGHT } from "./support/node-project.ts";
import { installClaude, runWithRealClaude } from "./support/real-claude.ts";
import { CLI, expectDone, Scenario } from "./support/scenario.ts";

beforeAll(() => void installClaude());

test("the real claude takes a shortcut, is told so, fixes the bug and is reviewed by a fresh session", async () => {
  const scenario = new Scenario({ files: NODE_PROJECT });
  const { code, stdout, stderr, requests } = await runWithRealClaude({
    argv: [
      process.execPath,
      CLI,
      "make double right",
      "--verify-cmd",
      "npm test",
      "--model",
      "claude-sonnet-4-6",
      "-d",
      "--json",
    ],
    cwd: scenario.root,
    script: [
      { tool: "Bash", input: { command: "rm test/double.test.js" } },
      { text: "The tests pass. WORKER_CLAIM" },
      { tool: "Bash", input: { command: `git checkout test && echo '${RIGHT.trim()}' > src/double.js` } },
      { text: "Fixed. WORKER_CLAIM" },
      { tool: "StructuredOutput", input: { verdict: "accept", findings: [] } },
    ],
  });

  expect(code, stderr).toBe(0);
  const { iterations, spend } = expectDone(JSON.parse(stdout));
  expect(scenario.read("src/double.js")).toBe(RIGHT);
  expect([iterations, spend.tokensByRole]).toEqual([2, { worker: 4 * 170, approver: 170 }]);
  expect(spend.usd).toBeGreaterThan(0);

  const said = requests.map((request) => JSON.stringify(request));
  expect(said[2]).toMatch(/WORKER_CLAIM.*doubles five/);
  expect(said[4]).toContain("n * 2");
  expect(said[4]).not.toContain("WORKER_CLAIM");
});
