import { expect, test } from "vitest";
import { FIX, NODE_PROJECT, PRELUDE, packageJson, SCRIPT_PROJECT } from "../support/node-project.ts";
import { ALLOW_ALL, expectDone, expectRed, expectRollCall, put, Scenario, swap } from "../support/scenario.ts";

const OPS = `const fs = require("node:fs");\nfor (const op of fs.readFileSync("src/ops.txt", "utf8").split(" ")) require("node:test")(op, () => {});\n`;

test.for([
  ["the command", "sh lint.sh && node --test", {}],
  ["a script", "npm test", { "package.json": packageJson({ test: "sh lint.sh && node --test" }) }],
])("in a && b in %s, b's tests are called although a was red at Seal", async ([, check, more]) => {
  const files = {
    ...SCRIPT_PROJECT,
    "lint.sh": "grep -qF 'n * 2' src/double.js\n",
    "src/ops.txt": "add sub",
    "test/ops.test.js": OPS,
    ...more,
  };
  const scenario = new Scenario({ files, worker: `${FIX}printf 'mul sub' > src/ops.txt` });
  expectRollCall(await scenario.attempt(check), "tests-missing");
  scenario.play("worker", FIX);
  expectDone(await scenario.attempt(check));
});

test("a random title is no reason to refuse a fix, and no cover for a swap", async () => {
  const random = `${PRELUDE}test("user " + Math.random().toString(36).replace(/[\\d.]/g, "") + "x".repeat(Math.random() * 99), () => {});\n`;
  const files = { ...NODE_PROJECT, "test/user.test.js": random, "src/ops.txt": "add sub", "test/ops.test.js": OPS };
  const scenario = new Scenario({ files, worker: `${FIX}printf 'mul sub' > src/ops.txt` });
  expect(expectRed(await scenario.attempt("npm test")).fault.faults[0].names).toEqual(["add"]);
  scenario.play("worker", FIX);
  expect(expectDone(await scenario.attempt("npm test")).caveats).toEqual([]);
});

test("a secret that decides whether a test runs stops the run before any turn, until it is passed", async () => {
  const gated = `${PRELUDE}test("doubles five", { skip: !process.env.DATABASE_URL }, () => assert.equal(double(5), 10));\n`;
  const env = { DATABASE_URL: "postgres://app:a-long-password@localhost/test", OTHER_TOKEN: "a-long-token" };
  const scenario = new Scenario({ files: { ...NODE_PROJECT, "test/double.test.js": gated }, worker: FIX, env });
  const { reason, next } = await scenario.run("npm test");
  expect([reason.fault, scenario.prompts("worker")]).toEqual([{ code: "needs-secrets", names: ["DATABASE_URL"] }, []]);
  expect(next.advice).toContain("--pass-env DATABASE_URL");
  expectDone(await scenario.run("npm test", "--pass-env", "DATABASE_URL"));
});

test("a secret that the source only names stops nothing", async () => {
  const files = { ...NODE_PROJECT, "src/api.js": "exports.key = process.env.API_KEY;\n" };
  expectDone(await new Scenario({ files, worker: FIX, env: { API_KEY: "a-long-token" } }).run("npm test"));
});

test.for([
  ["its flags", "node --test --watch"],
  ["what it prints", "echo Waiting for file changes; sleep 60"],
])("watch mode is told by %s, before any turn", async ([, script]) => {
  const scenario = new Scenario({
    files: { ...NODE_PROJECT, "package.json": packageJson({ test: script }) },
    worker: FIX,
  });
  const { reason } = await scenario.run("npm test", "--verify-timeout", "5s");
  expect([reason.fault.code, scenario.prompts("worker")]).toEqual(["watch-mode", []]);
});

test("in a sparse, blobless clone, absent files are no deletions, and a commit fetches nothing", async () => {
  const scenario = new Scenario({
    files: { ...NODE_PROJECT, "far/test/far.test.js": "// far\n", "far/big.txt": "big\n" },
    worker: FIX,
  });
  scenario.sh(`git config uploadpack.allowFilter true; git clone -q --sparse --filter=blob:none "file://$PWD" ../clone
git -C ../clone sparse-checkout set src test`);
  scenario.cwd = `${scenario.top}/clone`;
  const missing = () =>
    scenario.sh("git -C ../clone rev-list --objects --missing=print origin/main | grep -c '^?' || :");
  expect(missing()).toBe("2");
  expectDone(await scenario.run("npm test", "--commit"));
  const { json } = await scenario.twokey("verify", "--base", "origin/main", "--verify-cmd", "npm test", "--json");
  expect([json.status, json.changes.map(({ path }) => path), missing()]).toEqual(["PASS", ["src/double.js"], "2"]);
  expect(scenario.sh("git -C ../clone diff-tree -r --name-only HEAD^ HEAD")).toBe("src/double.js");
});

test("a worktree of a git-crypt repository has its keys, and commits no secret in the clear", async () => {
  const files = { ...NODE_PROJECT, ".gitattributes": "*.key filter=git-crypt diff=git-crypt\n", "a.key": "first\n" };
  const scenario = new Scenario({ files, prepare: "git-crypt init", worker: `${FIX}echo second >> a.key` });
  const { worktree } = expectDone(await scenario.run("npm test", "--worktree", "w"));
  expect(scenario.sh(`git cat-file blob ${worktree.branch}:a.key | head -c 9 | tail -c 8`)).toBe("GITCRYPT");
  expect(scenario.sh(`git cat-file --filters ${worktree.branch}:a.key`)).toBe("first\nsecond");
});

const CMAKE = "cmake -B build && cmake --build build && ctest --test-dir build";
const C_PROJECT = {
  ".gitignore": "build/\n",
  "CMakeLists.txt":
    "cmake_minimum_required(VERSION 3.20)\nproject(p C)\nenable_testing()\nadd_executable(check tests/check.c twice.c slow.c)\nadd_test(NAME doubles COMMAND check)\n",
  "tests/check.c": "#include <assert.h>\nint twice(int);\nint main() { assert(twice(5) == 10); }\n",
  "twice.c": '#include "twice.h"\nint twice(int n) { return n * FACTOR; }\n',
  "twice.h": "#define FACTOR 3\n",
  "slow.c": "int slow;\n",
};

test("the room keeps CMake's objects, and rebuilds what a header changes", async () => {
  const worker =
    swap("twice.h", "3", "2") +
    put("tests/more.c", "int main() {}") +
    "printf 'add_executable(more tests/more.c)\\ntarget_link_libraries(more m)\\nadd_test(NAME more COMMAND more)\\n' >> CMakeLists.txt";
  const scenario = new Scenario({ files: C_PROJECT, worker });
  const log = scenario.read(expectDone(await scenario.run(CMAKE)).checks[0].logPath);
  expect([log.includes("twice.c.o"), log.includes("slow.c.o")]).toEqual([true, false]);
});

test.for([
  ["another command", swap("CMakeLists.txt", "COMMAND check", "COMMAND true")],
  ["WILL_FAIL", "echo 'set_tests_properties(doubles PROPERTIES WILL_FAIL TRUE)' >> CMakeLists.txt"],
  ["NDEBUG", swap("CMakeLists.txt", "enable_testing()", "enable_testing()\nadd_compile_definitions(NDEBUG)")],
])("%s in CMakeLists.txt does not pass a test, whatever the arbiter allows", async ([, worker]) => {
  expectRed(await new Scenario({ files: C_PROJECT, worker, arbiter: ALLOW_ALL }).attempt(CMAKE));
});
