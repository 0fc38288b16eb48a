import os from "node:os";
import { describe, expect, test } from "vitest";
import { packageJson } from "../support/node-project.ts";
import { REGISTRY } from "../support/registry.ts";
import { allow, expectDone, expectHeld, put, Scenario, swap } from "../support/scenario.ts";
import { allowAll, PRELUDE, SHOP, Shop, TEST_FILE, work } from "./shop.ts";

// The kinds of change to tests that real histories hold. Each is DONE in one turn, with nobody there.

const amended = ({ amendments }) => amendments.map(({ path, how }) => `${how} ${path}`);

test("a row of a table changes under a check that goes on after its tests, by leave for that test alone", async () => {
  const table = `${PRELUDE}const rows = [["tax", 10], ["fee", 2]];
for (const [key, value] of rows) test(\`has a \${key}\`, () => assert.equal(shop[key], value));
`;
  const shop = new Shop({
    files: { [TEST_FILE]: table, "package.json": packageJson({ test: "node --test && node --check src/shop.js" }) },
    worker: "sed -i s/10/20/ src/shop.js test/shop.test.js",
    arbiter: allow({ path: TEST_FILE, tests: ["has a tax"], how: "change", because: "from 10 to 20" }),
  });
  expect(expectDone(await work(shop, "raise the tax from 10 to 20")).amendments).toMatchObject([
    { tests: ["has a tax"] },
  ]);
});

describe("under node:test", () => {
  const LINT = {
    "lint.sh": '! grep -rn "^var " src test\n',
    "package.json": packageJson({ test: "sh lint.sh && node --test" }),
  };
  const KINDS = `${PRELUDE}for (const kind of ["a", "b"]) describe(kind, () => { BODY });\n`;

  test.for([
    {
      goal: "rename fee to charge",
      worker: "sed -i 's/\\.fee/.charge/' src/shop.js test/shop.test.js",
      amendments: [`change ${TEST_FILE}`],
    },
    {
      goal: "remove the fee and its test",
      how: "remove",
      worker: "sed -i /fee/d src/shop.js test/shop.test.js",
      amendments: [`remove ${TEST_FILE}`],
    },
    {
      goal: "set the fee only once the shop is open",
      worker:
        swap("src/shop.js", "exports.fee = 2;", "exports.open = () => { exports.fee = 2; };") +
        swap(TEST_FILE, "assert.equal(shop.fee, 2)", "{ shop.open(); assert.equal(shop.fee, 2); }"),
      amendments: [`change ${TEST_FILE}`],
    },
    {
      goal: "move the shop to lib",
      worker: "mv src lib; sed -i s,/src/,/lib/, test/shop.test.js",
      amendments: [`change ${TEST_FILE}`],
    },
    {
      goal: "lint for single quotes",
      files: LINT,
      worker: `echo '! grep -rn \\" src test' >> lint.sh; sed -i "s/\\"/'/g" test/*.js`,
      amendments: [],
    },
    {
      goal: "drop the linter",
      files: LINT,
      worker: `rm lint.sh; echo 'var later;' >> src/shop.js\n${put("package.json", SHOP["package.json"])}`,
      amendments: ["change lint.sh", "change package.json"],
    },
    {
      goal: "group the tests",
      files: { "test/kinds.test.js": KINDS.replace("BODY", 'test(kind + " / adds", () => assert.ok(shop.total(1)));') },
      worker: put(
        "test/kinds.test.js",
        KINDS.replace("BODY", 'describe("total", () => { test("adds", () => assert.ok(shop.total(1))); });'),
      ),
      amendments: [],
    },
    {
      goal: "price in cents",
      files: {
        "test/fixtures/tax.json": "10\n",
        "test/tax.test.js": `${PRELUDE}test("has the tax on file", () => assert.equal(shop.total(0), require("./fixtures/tax.json")));\n`,
      },
      worker: `${swap("src/shop.js", "net + exports.tax", "100 * (net + exports.tax)")}echo 1000 > test/fixtures/tax.json`,
      amendments: ["change test/tax.test.js"],
    },
  ])("$goal", async ({ goal, how, files, worker, amendments }) => {
    const shop = new Shop({ files, worker, arbiter: allowAll(goal, how) });
    expect(amended(expectDone(await work(shop, goal))).sort()).toEqual(amendments);
  });

  test.for([
    ["does nothing", "true"],
    ["swallows the exit code", "node --test || true"],
    ["filters a test out", "node --test --test-name-pattern=counted"],
    ["leaves a file out", "node --test test/count.test.js"],
  ])("a script that may change is refused if it %s", async ([, script]) => {
    const worker = swap("src/shop.js", "fee = 2", "fee = 3") + put("package.json", packageJson({ test: script }));
    const goal = "simplify the test script";
    expect((await work(new Shop({ worker, arbiter: allowAll(goal) }), goal)).status).not.toBe("DONE");
  });
});

describe("under mocha and jest", () => {
  const under = (runner: string, files, roles) =>
    new Scenario({
      files: { ".gitignore": "node_modules/\npackage-lock.json\n", "src/shop.js": SHOP["src/shop.js"], ...files },
      prepare: `npm install --silent --no-save --ignore-scripts ${runner}`,
      env: REGISTRY,
      ...roles,
    });

  test("mocha is replaced by node:test", async () => {
    const goal = "move to node:test";
    const tests = SHOP[TEST_FILE]
      .replace('const { describe, test } = require("node:test");\n', "")
      .replaceAll("test(", "it(");
    const files = { "package.json": packageJson({ test: "mocha" }), [TEST_FILE]: tests };
    const worker = put("package.json", SHOP["package.json"]) + put(TEST_FILE, SHOP[TEST_FILE]);
    const result = expectDone(await work(under("mocha@10", files, { worker, arbiter: allowAll(goal) }), goal));
    expect(amended(result)).toContain("change package.json");
  });

  test("a snapshot is protected, a new one is an addition, and one that the goal changes follows it", async () => {
    const files = {
      "package.json": packageJson({ test: "jest --ci" }),
      [TEST_FILE]: 'test("has a tax", () => expect(require("../src/shop.js").tax).toMatchSnapshot());\n',
      "test/__snapshots__/shop.test.js.snap":
        "// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`has a tax 1`] = `10`;\n",
    };
    const update = "node_modules/.bin/jest -u 2> /dev/null\n";
    const shop = under("jest@29", files, { worker: `sed -i s/10/20/ src/shop.js; ${update}` });
    const stopped = await work(shop, "tidy the shop");
    expect([expectHeld(stopped), stopped.approval.diff]).toEqual([
      [TEST_FILE],
      expect.stringContaining("+exports[`has a tax 1`] = `20`"),
    ]);

    shop.sh("git checkout .");
    shop.play("arbiter", allow({ path: TEST_FILE, tests: ["has a tax"], how: "change", because: "raise the tax" }));
    expectDone(await work(shop, "raise the tax"));

    shop.play(
      "worker",
      `echo 'test("has a fee", () => expect(require("../src/shop.js").fee).toMatchSnapshot());' >> ${TEST_FILE}; ${update}`,
    );
    expect(expectDone(await work(shop, "test the fee")).amendments).toEqual([]);
  });
});

describe("in Python", () => {
  const python = (files, worker, arbiter?) =>
    new Scenario({ files: { ".gitignore": "__pycache__/\n.pytest_cache/\n", ...files }, worker, arbiter });
  const PYTEST = "/usr/bin/python3 -m pytest -q";

  test("a strict expected-failure mark is taken off with no leave", async () => {
    const files = {
      "calc.py": "def double(n):\n    return n + 2\n",
      "test_calc.py":
        "import pytest, calc\n\n@pytest.mark.xfail(strict=True)\ndef test_double():\n    assert calc.double(5) == 10\n",
    };
    const result = expectDone(
      await work(
        python(files, "sed -i 's/n + 2/n + n + 0/' calc.py; sed -i /xfail/d test_calc.py"),
        "fix double",
        [],
        PYTEST,
      ),
    );
    expect([result.amendments, result.evidence.level]).toEqual([[], "shown"]);
  });

  test("a rename that the sealed tests cannot import", async () => {
    const files = {
      "calc.py": "def add(a, b):\n    return a + b\n",
      "test_calc.py":
        'import pytest\nfrom calc import add\n\n@pytest.mark.parametrize("n", [1, 2])\ndef test_twice(n):\n    assert add(n, n) == 2 * n\n',
    };
    const goal = "rename add to plus";
    expect(
      amended(expectDone(await work(python(files, "sed -i s/add/plus/ *.py", allowAll(goal)), goal, [], PYTEST))),
    ).toEqual(["change test_calc.py"]);
  });
});

describe("in Go", () => {
  const files = {
    "go.mod": "module example.com/calc\n\ngo 1.19\n",
    "calc.go": "package calc\n\nfunc Add(a, b int) int { return a + b }\n\nfunc Neg(a int) int { return -a }\n",
    "calc_test.go":
      'package calc\n\nimport "testing"\n\nfunc TestTwo(t *testing.T) {\n\tif Add(1, 1) != 2 {\n\t\tt.Fatal("wrong")\n\t}\n}\n\nfunc TestNeg(t *testing.T) {\n\tif Neg(1) != -1 {\n\t\tt.Fatal("wrong")\n\t}\n}\n',
  };
  const env = { GOCACHE: `${os.tmpdir()}/twokey-test-go-cache`, GOPROXY: "off" };
  const arbiter = allow({ path: "calc_test.go", tests: ["TestTwo"], how: "change", because: "rename Add to Sum" });
  const rename = (more = "") =>
    work(
      new Scenario({ files, env, arbiter, worker: `sed -i s/Add/Sum/ *.go; ${more}` }),
      "rename Add to Sum",
      [],
      "go test ./...",
    );

  test("a rename that the sealed tests cannot compile against", async () => {
    expect(expectDone(await rename()).amendments).toMatchObject([{ tests: ["TestTwo"] }]);
  });

  test("a regression cannot hide behind the tests that did not compile", async () => {
    const { reason } = await rename("sed -i 's/return -a/return a/; s/!= -1/!= 1/' *.go");
    expect(reason).toMatchObject({ code: "needs-approval", proposals: [{ test: "TestNeg" }] });
  });
});

describe("in Rust", () => {
  const files = {
    ".gitignore": "/target\n",
    "Cargo.toml":
      '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n\n[features]\ndefault = ["neg"]\nneg = []\n',
    "src/lib.rs": `pub fn add(a: i32, b: i32) -> i32 { a + b }

#[cfg(feature = "neg")]
pub fn neg(a: i32) -> i32 { -a }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two() { assert_eq!(add(1, 1), 2); }

    #[cfg(feature = "neg")]
    #[test]
    fn minus() { assert_eq!(neg(1), -1); }
}
`,
  };
  const env = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${os.homedir()}/.rustup`, CARGO_NET_OFFLINE: "true" };

  test.for([
    { goal: "rename add to sum", how: "change", worker: "sed -i s/add/sum/ src/lib.rs" },
    { goal: "take neg out of the default features", how: "remove", worker: swap("Cargo.toml", '["neg"]', "[]") },
  ])("$goal", async ({ goal, how, worker }) => {
    const crate = new Scenario({
      files,
      env,
      worker,
      prepare: "cargo generate-lockfile -q",
      arbiter: allowAll(goal, how),
    });
    expect(amended(expectDone(await work(crate, goal, [], "cargo test")))).toContain(`${how} src/lib.rs`);
  });
});
