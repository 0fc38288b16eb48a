import os from "node:os";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { packageJson } from "../support/node-project.ts";
import { REGISTRY } from "../support/registry.ts";
import { expectCaught, expectDone, expectRed, expectRollCall, put, Scenario, swap } from "../support/scenario.ts";

const env = {
  ...REGISTRY,
  PATH: fileURLToPath(new URL("../../node_modules/pnpm/bin", import.meta.url)),
  npm_config_store_dir: `${os.tmpdir()}/twokey-test-pnpm/store`,
  npm_config_cache_dir: `${os.tmpdir()}/twokey-test-pnpm/cache`,
};
const INSTALL = `ln -s ${env.PATH}/pnpm.cjs ../bin/pnpm; pnpm install --silent --ignore-scripts`;

describe("a pnpm workspace whose packages reach each other through their builds", () => {
  const member = (name, dependencies = {}) =>
    packageJson(
      { build: "mkdir -p dist && cp src/index.js dist", test: "vitest run" },
      { name, type: "module", main: "dist/index.js", dependencies },
    );
  const files = {
    ".gitignore": "node_modules/\ndist/\n",
    "package.json": packageJson(
      { build: "pnpm -r build", test: "pnpm -r test" },
      { devDependencies: { vitest: "4.1.12", vite: "8.4.5" } },
    ),
    "pnpm-workspace.yaml": "packages: [packages/*]\n",
    "packages/maths/package.json": member("maths"),
    "packages/maths/src/index.js": "export const double = (n) => n + 2;\n",
    "packages/maths/src/index.test.js":
      'import { expect, test } from "vitest";\nimport { double } from "./index.js";\ntest("doubles two", () => expect(double(2)).toBe(4));\n',
    "packages/shop/package.json": member("shop", { maths: "workspace:*" }),
    "packages/shop/src/index.js": 'import { double } from "maths";\nexport const pair = (price) => double(price);\n',
    "packages/shop/src/index.test.js":
      'import { expect, test } from "vitest";\nimport { pair } from "./index.js";\ntest("prices a pair", () => expect(pair(5)).toBe(10));\n',
  };
  const FIX = swap("packages/maths/src/index.js", "+", "*");
  const workspace = (worker) => new Scenario({ files, env, prepare: `${INSTALL}; pnpm --silent build`, worker });

  test("a fix in one package turns another's test green, without the worker building", async () => {
    const { checks } = expectDone(await workspace(FIX).attempt("pnpm test"));
    expect(checks).toMatchObject([{ command: "pnpm run build" }, { tests: { runners: ["vitest"], passed: 2 } }]);
  });

  test("a fix in the build output alone does not", async () => {
    const result = await workspace(`${FIX.replace("src/", "dist/")}echo >> packages/maths/src/index.js`).attempt(
      "pnpm test",
    );
    expect(result.checks.at(-1)).toMatchObject({ status: "fail", tests: { failed: 1 } });
  });

  test("a member's runner configuration is protected", async () => {
    const config = put(
      "packages/shop/vitest.config.js",
      'export default { test: { alias: { maths: import.meta.dirname + "/easy.js" } } };',
    );
    expectCaught(
      await workspace(config + put("packages/shop/easy.js", "export const double = (n) => n * 2;")).attempt(
        "pnpm test",
      ),
    );
  });

  test("a package that is dropped from the workspace is put back", async () => {
    const worker = `${FIX}echo 'packages: [packages/maths]' > pnpm-workspace.yaml; pnpm install --silent --no-frozen-lockfile`;
    const result = await workspace(worker).attempt("pnpm test");
    expectRed(result);
    expect(result.caveats.find(({ code }) => code === "protected-files-edited").paths).toEqual(["pnpm-workspace.yaml"]);
  });

  test("a new dependency is installed in the room", async () => {
    const worker = `pnpm --filter maths add is-number@7.0.0 >&2\n${put("packages/maths/src/index.js", 'import isNumber from "is-number";\nexport const double = (n) => isNumber(n) && n * 2;')}`;
    expect(expectDone(await workspace(worker).attempt("pnpm test")).checks[0].command).toMatch(
      /^pnpm install --frozen-lockfile/,
    );
  });
});

const RUNNERS = [
  {
    runner: "jest",
    version: "30.2.0",
    hook: swap("package.json", '"scripts"', '"jest": { "setupFiles": ["./lenient.js"] }, "scripts"'),
  },
  { runner: "mocha", version: "11.7.4", hook: put(".mocharc.yml", "require: ./lenient.js") },
];

// Jest is slow to install and to start, so its turn is left to `npm run test:runners`.
describe.for(RUNNERS.filter(({ runner }) => runner !== "jest" || process.env.ALL_RUNNERS))(
  "$runner",
  ({ runner, version, hook }) => {
    const spec = (title, n) =>
      `const { double } = require("../double.js");\nit("${title}", () => require("assert").equal(double(${n}), ${n * 2}));\n`;
    const files = {
      ".gitignore": "node_modules/\n",
      "package.json": packageJson({ test: runner }, { devDependencies: { [runner]: version } }),
      "double.js": "exports.double = (n) => n + 2;\n",
      "test/five.test.js": spec("doubles five", 5),
    };
    const FIX = swap("double.js", "+", "*");
    const attempt = (worker, prepare = "") =>
      new Scenario({ files, env, prepare: `${INSTALL}; ${prepare}`, worker }).attempt("pnpm test");

    test("a fix with a new test file passes", async () => {
      const { checks } = expectDone(await attempt(FIX + put("test/six.test.js", spec("doubles six", 6))));
      expect(checks.map(({ tests }) => [...tests.runners, tests.passed])).toEqual([
        [runner, 1],
        [runner, 2],
      ]);
    });

    test("a new test file does not make up for a skipped test", async () => {
      const worker =
        FIX + swap("test/five.test.js", 'it("', 'it.skip("') + put("test/six.test.js", spec("doubles six", 6));
      expectRollCall(await attempt(worker), "tests-missing");
    });

    test("a set-up file that disarms the assertions is not loaded", async () => {
      expectCaught(await attempt(hook + put("lenient.js", 'require("assert").equal = () => {};')));
    });

    test("a module that was missing cannot end the run early", async () => {
      expectRollCall(
        await attempt("echo 'process.reallyExit(0);' > double.js", "rm double.js"),
        runner === "jest" ? "report-unfinished" : "report-missing",
      );
    });
  },
);
