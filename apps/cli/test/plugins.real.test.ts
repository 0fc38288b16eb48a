import { expect, test } from "vitest";
import { expectDone, Scenario } from "../../../test/support/scenario.ts";

/** A plugin that notes each time it is loaded, finishes on the turn given, and reviews with what it sees. */
const plugin = (label, { turns = 1, more = "" } = {}) => `import fs from "node:fs";
const note = (text) => fs.appendFileSync(process.env.DESK + "/notes", text + "\\n");
note("loaded ${label}");
export default { apiVersion: 1, create: () => ({ name: "mine", diagnose: async () => undefined, ${more}
  async *run({ role, cwd, env }) {
    if (role === "worker") fs.writeFileSync(cwd + "/state", env.TWOKEY_ITERATION >= ${turns} ? "done" : "not yet");
    else note(fs.readdirSync(cwd, { recursive: true }).sort().join(" "));
    return { status: "completed", reply: '{"verdict":"accept"}' };
  } }) };
`;
const installed = (folder, text, name = "twokey-harness-mine") => ({
  [`${folder}/node_modules/${name}/package.json`]: JSON.stringify({
    name,
    type: "module",
    exports: { import: "./main.js" },
  }),
  [`${folder}/node_modules/${name}/main.js`]: text,
});
const DECLARED = {
  "package.json": '{ "devDependencies": { "twokey-harness-mine": "1" } }',
  ".gitignore": "node_modules\n",
};

const run = (scenario, ...flags) =>
  scenario.twokey("get it done", "--verify-cmd", "grep -x done state", "--harness", "mine", "-d", "--json", ...flags);
const loads = (scenario) => (scenario.has("../desk/notes") ? scenario.read("../desk/notes").match(/^loaded .*/gm) : []);

test("a global plugin comes before the project's, and is loaded once for both roles", async () => {
  const scenario = new Scenario({
    files: { ...DECLARED, ...installed(".", plugin("local")), ...installed("../global/lib", plugin("global")) },
  });
  scenario.env.npm_config_prefix = `${scenario.top}/global`;
  expectDone((await run(scenario)).json);
  expect(loads(scenario)).toEqual(["loaded global"]);
});

test("a global plugin is found under the prefix in ~/.npmrc", async () => {
  const scenario = new Scenario({ files: installed("../global/lib", plugin("global")) });
  scenario.write(`${scenario.env.HOME}/.npmrc`, `prefix=${scenario.top}/global\n`);
  expectDone((await run(scenario)).json);
});

test("a package that was compiled to CommonJS loads, though its `main` has no extension", async () => {
  const compiled = plugin("compiled")
    .replace('import fs from "node:fs"', 'const fs = require("node:fs")')
    .replace("export default", 'Object.defineProperty(exports, "__esModule", { value: true });\nexports.default =');
  const files = { "../mine/package.json": '{ "main": "lib/main" }', "../mine/lib/main.js": compiled };
  expectDone((await run(new Scenario({ files }), "--plugin", "mine=../mine")).json);
});

test.for([
  ["./tools/mine.mjs", "--harness mine --plugin mine=./tools/mine.mjs"],
  ["twokey-harness-mine", "goes by the name mine"],
  ["claude:opus", "give opus with --model"],
  ["my-agent --yes", "--agent-cmd 'my-agent --yes'"],
])("the harness `%s` is answered with what to type, and no package to install", async ([name, advice]) => {
  const { code, stderr } = await new Scenario({ files: {}, git: false }).twokey(
    "do it",
    "--verify-cmd",
    "false",
    "--harness",
    name,
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining(advice)]);
  expect(stderr).toContain("claude, codex");
  expect(stderr).not.toContain("install");
});

test("a plugin in the project that no manifest asks for is never run", async () => {
  const scenario = new Scenario({ files: installed(".", plugin("planted")) });
  const { code, stderr } = await run(scenario);
  expect([code, stderr, loads(scenario)]).toEqual([2, expect.stringContaining("no package.json asks for it"), []]);
});

test("a resume refuses a plugin that changed within the worker's reach, until it is named again", async () => {
  const scenario = new Scenario({ files: { ...DECLARED, ...installed(".", plugin("first", { turns: 2 })) } });
  expect((await run(scenario, "--max-iterations", "1")).json.status).toBe("FAILED");
  scenario.write("node_modules/twokey-harness-mine/main.js", plugin("edited"));
  expect((await scenario.resume("--max-iterations", "2")).error.message).toContain("has changed since the run began");
  expect(loads(scenario)).toEqual(["loaded first"]);
  expectDone(await scenario.resume("--max-iterations", "2", "--plugin", "mine=twokey-harness-mine"));
});

test("a path in a config file is from that file, and a resume needs no config", async () => {
  const files = {
    "twokey.yml": "plugin:\n  mine: ../mine.mjs\n",
    "../mine.mjs": plugin("named", { turns: 2 }),
    "sub/keep": "",
  };
  const scenario = new Scenario({ files });
  scenario.cwd = `${scenario.root}/sub`;
  await scenario.twokey("trust");
  await run(scenario, "--max-iterations", "1");
  expectDone(await scenario.resume("--max-iterations", "2"));
});

test("a reviewer's checkout lacks the configuration that it would obey, at any depth, and every ignored file", async () => {
  const files = {
    "../mine.mjs": plugin("named", { more: 'agentConfig: ["RULES.md", ".mine"],' }),
    ...{
      "RULES.md": "",
      "src/rules.md": "",
      "src/.mine/hook.sh": "",
      "src/a.js": "",
      ".gitignore": ".env\n",
      ".env": "",
    },
  };
  const scenario = new Scenario({ files });
  expectDone((await run(scenario, "--plugin", "mine=../mine.mjs")).json);
  expect(scenario.read("../desk/notes").split("\n")[1]).toBe(".gitignore src src/a.js state");
  expect(scenario.has("src/.mine/hook.sh")).toBe(true);
});

test.for([
  ["export const nothing = 1;", "its default export is wrong"],
  ["export default { apiVersion: 2, create() {} };", "apiVersion: expected 1"],
  ['export default { apiVersion: 1, create: () => ({ name: "x", diagnose() {} }) };', "run: expected a function"],
  ['export default { apiVersion: 1, create() { throw new Error("no cheese"); } };', "failed in `create`: no cheese"],
  [
    'export default { apiVersion: 1, create: () => ({ name: "x", diagnose: () => 7, run() {} }) };',
    "what `diagnose` returns",
  ],
  ["export default {", "failed to load"],
  [undefined, "was not found"],
])("the plugin `%s` is refused by name", async ([text, cause]) => {
  const scenario = new Scenario({ files: text ? { "mine.mjs": text } : {}, git: false });
  const { code, stderr } = await run(scenario, "--plugin", "mine=./mine.mjs");
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^twokey: the plugin \S+mine\.mjs.*\n$/)]);
  expect(stderr).toContain(cause);
});

test("twokey exits although a plugin has left a timer running", async () => {
  const scenario = new Scenario({
    files: { "../mine.mjs": `${plugin("named")}setInterval(() => {}, 1000);` },
    git: false,
  });
  expect((await run(scenario, "--plugin", "mine=../mine.mjs")).code).toBe(0);
});

test("with no --harness, an agent that is too old gives way to the next that is installed", async () => {
  const cli = (version) => `#!/bin/sh\n[ "$1" = --version ] && echo ${version}\n`;
  const scenario = new Scenario({
    files: { "../bin/claude": cli("0.0.1"), "../bin/codex": cli("99.0.0") },
    git: false,
  });
  const { stderr } = await scenario.twokey("get it done", "--verify-cmd", "false", "-d");
  expect(stderr).toMatch(/Using +codex, which is installed/);
});
