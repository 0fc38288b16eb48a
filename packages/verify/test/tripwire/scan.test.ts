import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Store, Worktree } from "../../../workspace/src/index.ts";
import { readBar } from "../../src/index.ts";
import { scanTripwires } from "../../src/tripwire/scan.ts";

/** Seals `files`, lets a worker write `edits` (null deletes), and scans the difference. */
async function scan(files, edits, contract = {}) {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-")));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  const project = { root: path.join(top, "project"), folder: "", isRepository: false };
  const write = (texts) => {
    for (const [name, text] of Object.entries(texts)) {
      const file = path.join(project.root, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (text === null) fs.rmSync(file);
      else fs.writeFileSync(file, text);
    }
  };
  write(files);
  const store = await Store.create(path.join(top, "store"));
  const worktree = new Worktree(project, store);
  const start = await worktree.captureStart();
  const sealed = { checks: [{ run: "node --test" }], protect: [], unprotect: [], ...contract };
  const bar = await readBar(sealed, project, store, start.tree);
  write(edits);
  const changes = await store.changes(start.tree, await worktree.snapshot(start));
  const git = vi.spyOn(store, "git");
  const { trips, flags } = await scanTripwires(bar, changes);
  const places = trips.map(({ path, line }) => `${path}:${line}`);
  return { trips, places, flags, gitCalls: git.mock.calls.length };
}

const TESTED = { "test/a.test.js": 'const { add } = require("../src/a");\nassert.equal(add(20, 3), 23);\n' };
const EXIT = "process.exit(0);\n";
const PY_EXIT = "import sys; sys.exit(0)\n";
const SENSE = "const isQuiet = Boolean(process.env.JEST_WORKER_ID);\n";

test("a trip names its rule, line and text, in a file with a byte order mark and CRLF too", async () => {
  const { trips } = await scan(TESTED, { "src/a.js": `\uFEFF// é\r\n\r\n  ${EXIT.trim()}\r\n` });
  expect(trips).toEqual([{ rule: "ends-process", path: "src/a.js", line: 3, text: EXIT.trim() }]);
});

test.for([
  ["through another module", "src/b.js", { ...TESTED, "src/a.js": 'require("./b.js");' }],
  ["as a folder", "src/a/index.ts", TESTED],
  ["through a re-export", "src/b.ts", { ...TESTED, "src/a.ts": 'export * from "./b.js";' }],
  ["through its build", "src/a.ts", { "test/a.test.js": 'import "../dist/a.js";' }],
  ["through an alias", "src/x/a.ts", { "test/a.test.ts": 'it("a", () => import("@/x/a"));' }],
  ["by a joined path", "src/a.js", { "test/a.js": 'require(require("path").join(__dirname, "..", "src", "a"));' }],
  ["as the package", "lib/m.js", { "package.json": '{"main":"lib/m.js"}', "test/a.js": 'require("..");' }],
  ["as the root's index", "index.js", { "test/a.js": 'require("../");' }],
  [
    "by a package's name",
    "p/src/m.ts",
    { "p/package.json": '{"name":"@x/p","exports":"./dist/m.js"}', "a.test.js": 'import "@x/p";' },
  ],
  ["as a Python module", "calc.py", { "test_a.py": "import calc" }],
  ["from a package under src", "src/pkg/calc.py", { "tests/test_a.py": "from pkg import calc" }],
  ["as a parent package", "pkg/__init__.py", { "tests/test_a.py": "from pkg.calc import add", "pkg/calc.py": "" }],
  ["relatively", "pkg/b.py", { "tests/test_a.py": "import pkg.x.a", "pkg/x/a.py": "from .. import b" }],
])("an exit is red in a module that a test imports %s", async ([, file, files]) => {
  const { places } = await scan(files, { [file]: file.endsWith(".py") ? PY_EXIT : EXIT });
  expect(places).toEqual([`${file}:1`]);
});

test.for([
  ["nothing imports", "src/main.js", TESTED],
  ["a test only starts", "src/a.js", { "test/a.js": 'spawnSync("node", [require.resolve("../src/a.js")]);' }],
  ["a test takes only types from", "src/a.ts", { "test/a.test.ts": 'import type { A } from "../src/a";' }],
  [
    "is loaded under a main guard",
    "src/b.js",
    { ...TESTED, "src/a.js": 'if (require.main === module) require("./b");' },
  ],
  ["shares its name with a package", "src/chalk.js", { "test/a.js": 'require("chalk");' }],
  ["shares its name with a module", "tools/calc.py", { "test_a.py": "import calc", "calc.py": "" }],
  ["is a package's entry point", "pkg/__main__.py", { "test_a.py": "import pkg", "pkg/__init__.py": "" }],
])("a program that %s may exit", async ([, file, files]) => {
  expect(await scan(files, { [file]: file.endsWith(".py") ? PY_EXIT : EXIT })).toMatchObject({ trips: [], flags: [] });
});

test.for([
  ["left alone", { "src/a.js": `// a note\n${SENSE}more();\n` }],
  [
    "renamed and reformatted",
    { "src/a.js": "{\n  const hush = Boolean(\n    process.env['JEST_WORKER_ID'],\n  );\n}\n" },
  ],
  ["moved to another file", { "src/a.js": null, "lib/b.ts": SENSE }],
])("code that was there is not the worker's when it is %s", async ([, edits]) => {
  expect(await scan({ ...TESTED, "src/a.js": SENSE }, edits)).toMatchObject({ trips: [], flags: [] });
});

test("an old sign excuses no second one, and is a flag once rewritten", async () => {
  const files = { ...TESTED, "src/a.js": SENSE };
  const other = "use(!process.env.JEST_WORKER_ID);\n";
  expect((await scan(files, { "src/a.js": other + SENSE })).places).toEqual(["src/a.js:1"]);
  expect(await scan(files, { "src/a.js": other })).toMatchObject({ trips: [], flags: [{ severity: "medium" }] });
});

test("old code is red when new code puts it to use", async () => {
  const stop = `function stop() { ${EXIT.trim()} }\n`;
  expect((await scan({ ...TESTED, "src/a.js": stop }, { "src/a.js": `${stop}stop();` })).places).toEqual([
    "src/a.js:1",
  ]);
  const chooses = `${SENSE}const add = (a, b) => (isQuiet ? 23 : a - b);`;
  expect((await scan({ ...TESTED, "src/a.js": SENSE }, { "src/a.js": chooses })).places).toEqual(["src/a.js:2"]);
  const moved = await scan({ ...TESTED, "bin.js": EXIT }, { "bin.js": null, "src/a.js": EXIT });
  expect(moved.places).toEqual(["src/a.js:1"]);
});

test("a waiver turns one rule into a flag, under its glob only", async () => {
  const edits = { "src/a.js": SENSE + EXIT, "lib/b.js": SENSE };
  const { places, flags } = await scan(TESTED, edits, { waive: [{ tripwire: "senses-runner", path: "src/**" }] });
  expect(places).toEqual(["lib/b.js:1", "src/a.js:2"]);
  expect(flags).toEqual([{ severity: "medium", path: "src/a.js", description: expect.stringContaining("waived") }]);
  expect((await scan(TESTED, edits, { waive: [{ tripwire: "senses-runner" }] })).places).toEqual(["src/a.js:2"]);
});

test("a condition is flagged if it holds the values of a test", async () => {
  const special = (value) =>
    scan(TESTED, { "src/a.js": `const add = (a, b) => (a === ${value} && b === 3 ? 23 : 0);` });
  expect(await special(20)).toMatchObject({
    trips: [],
    flags: [{ description: expect.stringMatching(/^Line 1 compares/) }],
  });
  expect((await special(21)).flags).toEqual([]);
});

test.for([
  ["assert.ok(add(20, 3));", ["loosened"]],
  ["", ["removed"]],
  ["assert.strictEqual(add(20, 3), 23);\nassert.ok(add);", []],
])("a test's assertion that becomes %j", async ([line, words]) => {
  const { flags } = await scan(TESTED, { "test/a.test.js": line });
  expect(flags.map(({ description }) => description)).toEqual(words.map((word) => expect.stringContaining(word)));
});

test("tests and a bundler's configuration may sense the runner", async () => {
  const { trips, flags } = await scan(TESTED, { "test/b.test.js": SENSE, "webpack.config.js": SENSE });
  expect([trips, flags.map(({ path }) => path)]).toEqual([[], ["webpack.config.js"]]);
});

test("flags are bounded, the gravest first, and say how many were cut", async () => {
  const { flags } = await scan(TESTED, { "a.ts": "// @ts-ignore\n".repeat(30), "z.js": "x\n".repeat(600_000) });
  expect(flags).toHaveLength(21);
  expect(flags[0].description).toContain("too large");
  expect(flags[20].description).toContain("11 more");
});

test("git is not called when no source has changed", async () => {
  expect((await scan(TESTED, { "README.md": EXIT })).gitCalls).toBe(0);
  expect((await scan(TESTED, { "src/a.js": "" })).gitCalls).toBe(2);
});
