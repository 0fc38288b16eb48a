import { expect, onTestFinished, test } from "vitest";
import { MockModel } from "../agents/mock/model.ts";
import { RIGHT, SCRIPT_PROJECT } from "../support/node-project.ts";
import { Scenario } from "../support/scenario.ts";

const LINES = Array.from({ length: 2000 }, (_, index) => `entry ${index}.`);

test.each([
  ["accepts every part", "nothing", "DONE"],
  ["vetoes the last part", "entry 1999.", "FAILED"],
])("a change that is larger than the window is reviewed in parts, and a model that %s", async (_, fault, status) => {
  const command = `echo '${RIGHT.trim()}' > src/double.js; seq -f 'entry %g.' 0 1999 > table.txt`;
  const work = [{ tool: "shell", input: { command } }, { text: "Done." }];
  const verdict = (body) => ({ text: JSON.stringify({ verdict: body.includes(`+${fault}`) ? "veto" : "accept" }) });
  const mock = await MockModel.start(({ body }, index) => work[index] ?? verdict(body));
  onTestFinished(() => mock.close());
  const agent = ["--harness", "api", "--base-url", mock.url, "--model", "small", "--agent-arg=--context-window=4k"];
  const flags = ["--verify-cmd", "sh verify.sh", "--max-iterations", "1", "-d", "--json"];
  const { json } = await new Scenario({ files: SCRIPT_PROJECT }).twokey("make double right", ...agent, ...flags);

  const prompts = mock.requests.slice(2).map(({ body }) => JSON.parse(body).messages.at(-1).content);
  expect(json.status).toBe(status);
  expect(Math.max(...prompts.map(({ length }) => length))).toBeLessThan(4000 * 2);
  expect(prompts.join().match(/entry \d+\./g)).toEqual(LINES);
  expect(json.spend.tokensByRole.approver).toBe(150 * prompts.length);
});
