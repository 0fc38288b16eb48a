import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { FIX, NODE_PROJECT } from "./support/node-project.ts";
import { CLI, Scenario } from "./support/scenario.ts";

/** Starts a run on a real terminal, through util-linux's `script`, and answers its Seal prompt with `keys`. */
async function answer(keys, worker = FIX, { flags = "--verify-cmd 'npm test'", env = {}, author = ":" } = {}) {
  const scenario = new Scenario({ files: NODE_PROJECT, worker, env: { TERM: "xterm", SHELL: "/bin/sh", ...env } });
  scenario.play("author", author);
  const command = `stty rows 40 cols 100; exec node ${CLI} 'make double right' ${flags} --agent-cmd '${scenario.agentFlags[1]}'`;
  const child = spawn("script", ["-qec", command, "/dev/null"], { cwd: scenario.root, env: scenario.env });
  onTestFinished(() => void child.kill("SIGKILL"));
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  await vi.waitUntil(() => screen.includes("[y/N]"), { timeout: 30_000 });
  const [prompt, callsBefore] = [stripVTControlCharacters(screen), scenario.prompts("worker").length];
  child.stdin.write(keys);
  const [code] = await once(child, "close");
  return { code, prompt, callsBefore, screen, calls: scenario.prompts("worker").length, scenario };
}

test("Seal shows the checks and what is protected, and waits for a yes", async () => {
  const { code, prompt, callsBefore, screen } = await answer("maybe\ny\n", `${FIX}sleep 1`);
  for (const part of ["npm test", "test/double.test.js", "package.json (scripts"]) expect(prompt).toContain(part);
  expect([code, callsBefore]).toEqual([0, 0]);
  expect(stripVTControlCharacters(screen)).toMatch(/The worker is at work[\s\S]*DONE[\s\S]*src\/double\.js {2}\+1 -1/);
});

test.for([
  { key: "n", keys: "n\n", code: 1 },
  { key: "Enter", keys: "\n", code: 1 },
  { key: "Ctrl-D", keys: "\x04", code: 1 },
  { key: "Ctrl-C", keys: "\x03", code: 130 },
])("$key at Seal spends nothing", async ({ keys, code }) => {
  expect(await answer(keys)).toMatchObject({ code, calls: 0 });
});

test("an agent's escape sequences do not reach the terminal", async () => {
  const { screen } = await answer("y\n", "printf 'BLOCKED: \\033]0;title\\007\\033[2Jgot you\\n'");
  expect(screen).toContain("got you");
  expect(screen).not.toMatch(/\]0;title|\[2J/);
});

test("at Seal the author's files can be read, feedback sent, and the contract edited, a second time if it broke", async () => {
  const draft = {
    checks: "node --test",
    files: { path: "test/more.test.js", content: 'require("node:test")("MORE_TESTS", () => { throw 1; });\n' },
  };
  const EDITOR = `sh -c 'if grep -q ^rubrik "$0"; then sed -i s/^rubrik/rubric/ "$0"; else echo "rubrik: EDITED" >> "$0"; fi'`;
  const options = { flags: "", env: { EDITOR }, author: `printf '%s' '${JSON.stringify(draft)}'` };
  const { code, screen, scenario } = await answer("y\nv\nf\nuse more cases\ne\ne\nn\n", FIX, options);
  expect(stripVTControlCharacters(screen)).toMatch(/MORE_TESTS[\s\S]*did you mean "rubric"[\s\S]*Rubric +EDITED/);
  expect([code, scenario.has("test/more.test.js")]).toEqual([1, false]);
  expect(scenario.prompts("author")[1]).toContain("use more cases");
});
