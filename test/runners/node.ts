import type { Runner } from "./runner.ts";

const INSTALL = "npm install --no-fund --loglevel=error";
const bodies = {
  wrong: "return n + 2",
  right: "return n * 2",
  exits: "globalThis.Deno?.exit(0); process.reallyExit(0)",
};
const manifest = (fields) => JSON.stringify({ name: "p", version: "1.0.0", private: true, type: "module", ...fields });

function project(
  name: string,
  script: string,
  packages: Record<string, string>,
  head: string,
  asserts: string,
  more = {},
): Runner {
  const { home = "", call = "test", ...rest } = more;
  const test = (title, expected, mark = "") => `${call}${mark}("${title}", ${asserts.replace("WANT", expected)});`;
  return {
    name,
    files: {
      ".gitignore": "node_modules/\n.tap/\ntest-results/\n",
      "package.json": manifest({ scripts: { test: script }, devDependencies: packages }),
    },
    install: INSTALL,
    source: [`${home}src/double.js`, (body) => `export function double(n) {\n  ${body};\n}\n`],
    bodies,
    tests: [
      `${home}test/double.test.js`,
      (first) =>
        `import assert from "node:assert";\n${head}\nimport { double } from "../src/double.js";\n${first}\n${test("stays", 10).replace("double(5)", "10")}\n`,
    ],
    test,
    skipped: test("doubles", 10, ".skip"),
    ...rest,
  };
}

const PLAIN = "() => { assert.equal(double(5), WANT); }";
const NODE_TEST = 'import test from "node:test";';
const VITEST = 'import { test } from "vitest";';
const withFiles = (runner: Runner, files) => ({ ...runner, files: { ...runner.files, ...files } });

function workspace(name: string, root, files, more) {
  const runner = project(name, "", {}, more.head ?? NODE_TEST, PLAIN, { home: "packages/a/", ...more });
  return withFiles(runner, {
    ".gitignore": "node_modules/\n.nx/\n.turbo/\n",
    "package.json": manifest({ workspaces: ["packages/*"], ...root }),
    "packages/a/package.json": manifest({ name: "a", scripts: { test: more.script ?? "node --test" } }),
    ...files,
  });
}

const YARN = { 1: "yarn@1.22.22", 4: "@yarnpkg/cli-dist@4.9.2" };
const tool = (spec: string) =>
  `npm install --no-fund --loglevel=error --prefix ../tool ${spec}; ln -s "$PWD"/../tool/node_modules/.bin/* ../bin/`;

export const NODE_RUNNERS: Runner[] = [
  project("node:test", "node --test", {}, NODE_TEST, PLAIN, { isCommon: true, install: undefined }),
  withFiles(project("vitest", "vitest run", { vitest: "3.2.4" }, VITEST, PLAIN, { isCommon: true }), {
    "vitest.config.js": 'export default { test: { reporters: ["dot"] } };\n',
  }),
  project(
    "jest",
    'NODE_OPTIONS="$NODE_OPTIONS --experimental-vm-modules" jest --verbose=false',
    { jest: "29.7.0" },
    "",
    PLAIN,
    { isCommon: true },
  ),
  project("mocha", "mocha -R dot", { mocha: "10.8.2" }, "", PLAIN, { call: "it", isCommon: true }),
  withFiles(project("mocha behind a wrapper", "./tools/all", { mocha: "10.8.2" }, "", PLAIN, { call: "it" }), {
    "tools/all":
      '#!/usr/bin/env node\nconst runner = ["mo", "cha"].join("");\nprocess.exitCode = process.getBuiltinModule("child_process").spawnSync(runner, ["-R", "dot"], { stdio: "inherit" }).status;\n',
  }),
  project("ava", "ava", { ava: "6.4.1" }, 'import test from "ava";', "(t) => { t.is(double(5), WANT); }"),
  project(
    "tap",
    "tap --disable-coverage --allow-empty-coverage",
    { tap: "18.8.0" },
    'import t from "tap";',
    'async (t) => { t.equal(double(5), WANT, "is right"); }',
    {
      call: "t.test",
      count: 4,
      skipped: 't.skip("doubles", async () => {});',
    },
  ),
  project(
    "Playwright",
    "playwright test",
    { "@playwright/test": "1.64.1" },
    'import { test } from "@playwright/test";',
    PLAIN,
  ),
  project("bun", "bun test", { ms: "2.1.3" }, 'import { test } from "bun:test";', PLAIN, {
    install: `${tool("bun@1")}; bun install`,
  }),
  withFiles(
    project("deno", "", {}, "", PLAIN, {
      call: "Deno.test",
      install: tool("deno@2"),
      skipped: 'Deno.test.ignore("doubles", () => {});',
    }),
    {
      "package.json": "{}",
      "deno.json": "{}",
    },
  ),
  withFiles(
    project("yarn 1", "mocha", { mocha: "10.8.2" }, "", PLAIN, {
      call: "it",
      install: `${tool(YARN[1])}; yarn install`,
    }),
    {
      ".npmrc": `//registry.example.com/:_authToken=\${NPM_TOKEN}\n`,
    },
  ),
  withFiles(
    project("yarn 4", "mocha -R dot", { mocha: "10.8.2" }, "", PLAIN, {
      call: "it",
      install: `${tool(YARN[4])}; touch yarn.lock; yarn install`,
    }),
    {
      ".yarnrc.yml": "enableTelemetry: false\n",
      ".gitignore": ".pnp.*\n.yarn/\n",
    },
  ),
  workspace(
    "pnpm workspace behind turbo",
    {
      packageManager: "pnpm@10.34.10",
      scripts: { test: "turbo run test" },
      devDependencies: { turbo: "2.11.14", vitest: "3.2.4" },
    },
    { "pnpm-workspace.yaml": "packages: [packages/*]\n", "turbo.json": '{ "tasks": { "test": {} } }' },
    { head: VITEST, script: "vitest run", install: `${tool("pnpm@10.34.10")}; pnpm install` },
  ),
  workspace(
    "npm workspace behind nx",
    { scripts: { test: "nx run-many -t test" }, devDependencies: { nx: "24" } },
    { "nx.json": '{ "analytics": false }' },
    {},
  ),
];
