import type { Ecosystem } from "../ecosystem.ts";
import { JSON_FORMAT, JSONC_FORMAT, LONGEST_YAML, YAML_FORMAT } from "../manifest/formats.ts";
import { partsAsText, tableManifest, withProtectedParts } from "../manifest/manifest.ts";
import { Program } from "../syntax/program.ts";
import { ava } from "./ava.ts";
import { bun } from "./bun.ts";
import { deno } from "./deno.ts";
import { DEPENDENCY_KEYS, hasTestScript, lockedBy, NODE_INSTALLERS, packageManager, yarnFolder } from "./installers.ts";
import { jest } from "./jest.ts";
import { mocha } from "./mocha.ts";
import { nodeSpec } from "./node-spec.ts";
import { sealPackageJson } from "./package-json.ts";
import { nodeNaming, WITHOUT_TASK_CACHES } from "./reporters.ts";
import { tap } from "./tap.ts";
import { vitest } from "./vitest.ts";

const PNPM_PARTS = ["scriptShell", "shellEmulator", "nodeOptions", "enablePrePostScripts", "pnpmfile", "bail"];

const DENO_PARTS = ["tasks", "test", "exclude"];
const RUNNER_FILES = [
  /\.npmrc|\.yarnrc(?:\.yml)?|\.pnpmfile\.[cm]js|bunfig\.toml|node\.config\.json|turbo\.jsonc?|nx\.json|lerna\.json/,
  /\.mocharc(?:\.\w+)?|mocha\.opts|\.taprc|\.c8rc(?:\.json)?|\.nycrc(?:\.\w+)?|karma\.conf\.\w+|setupTests\.\w+/,
  /(?:jest|vitest|ava|playwright|cypress)(?:[.-]\w+)?[.-](?:config|setup|workspace|projects|preset)(?:\.\w+){1,2}/,
];

export const node: Ecosystem = {
  name: "node",
  source: /(?<!\.d(?=\.[cm]?ts$))\.[cm]?[jt]sx?$/,
  runners: [
    "mocha",
    "_mocha",
    "jest",
    "vitest",
    "ava",
    "tap",
    "tape",
    "uvu",
    "jasmine",
    "karma",
    "playwright",
    "cypress",
  ],
  testCommands: ["deno", "bun", "react-scripts"],
  findTestCommand({ read, inherits }) {
    const manager = packageManager(inherits);
    if (hasTestScript(read("package.json") ?? "{}")) return `${manager === "bun" ? "bun run" : manager} test`;
    const denoConfig = read("deno.json") ?? read("deno.jsonc");
    if (denoConfig !== undefined) return /"test"\s*:\s*"/.test(denoConfig) ? "deno task test" : "deno test";
    if (read("nx.json") !== undefined) return "npx nx run-many -t test";
    if (["ts", "js"].some((extension) => read(`playwright.config.${extension}`) !== undefined))
      return "npx playwright test";
    return manager === "bun" ? "bun test" : undefined;
  },
  formats: [bun, deno, vitest, jest, tap, nodeSpec, ava, mocha],
  naming: nodeNaming,
  roomEnv: yarnFolder,
  interpolatingFiles: [".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml"],
  uncachedEnv: () => WITHOUT_TASK_CACHES,
  runnerFiles: new RegExp(`^(?:${RUNNER_FILES.map(({ source }) => source).join("|")})$`),
  runnerPaths:
    /(?:^|\/)(?:\.yarn\/(?:releases|plugins)\/|node_modules\/|patches\/(?:mocha|jest|vitest|chai|expect)[+@])/,
  programFiles: {
    vitest: /^vite\.config\.\w+$/,
    jest: /^(?:babel\.config\.\w+|\.babelrc(?:\.\w+)?)$/,
    tsc: /^tsconfig(?:\.[\w-]+)*\.json$/,
    eslint: /^(?:eslint\.config\.\w+|\.eslintrc(?:\.\w+)?|\.eslintignore|eslint-suppressions\.json)$/,
    biome: /^biome\.jsonc?$/,
    prettier: /^(?:\.prettierrc(?:\.\w+)?|prettier\.config\.\w+|\.prettierignore)$/,
  },
  inheritedFiles: ["js", "cjs", "json", "jsonc", "yml", "yaml"].map((extension) => `.mocharc.${extension}`),
  manifests: {
    "package.json": tableManifest(JSON_FORMAT, "scripts, runner settings", sealPackageJson, {
      members: { included: "workspaces" },
    }),
    "project.json": withProtectedParts(JSON_FORMAT, "targets", () => ["targets"]),
    "deno.jsonc": withProtectedParts(JSONC_FORMAT, "tasks, test settings", () => DENO_PARTS),
    "deno.json": withProtectedParts(JSON_FORMAT, "tasks, test settings", () => DENO_PARTS),
    "pnpm-workspace.yaml": withProtectedParts(YAML_FORMAT, "script settings", () => PNPM_PARTS, {
      longest: LONGEST_YAML,
      members: { included: "packages" },
    }),
  },
  embeddedTests: {
    marks: ["import.meta.vitest"],
    extensions: ["js", "ts", "jsx", "tsx", "mjs", "mts"],
    onlyUnder: "vitest",
  },
  installers: NODE_INSTALLERS,
  dependencyFiles: /^pnpm-workspace\.yaml$/,
  dependencyParts: {
    "package.json": partsAsText(JSON_FORMAT, [...DEPENDENCY_KEYS, "overrides", "resolutions", "pnpm"]),
    "package-lock.json": lockedBy,
  },
  parse: async (file, text) => new Program((await import("./syntax.ts")).parseJavaScript(file, text), "javascript"),
  syntaxChecks: (file) =>
    /\.[cm]?js$/.test(file)
      ? ["cjs", "mjs"].map((extension) => ({ extension, words: [process.execPath, "--check"] }))
      : [],
  failingStatement: 'if (Date.now() > 0) { throw new Error("broken on purpose"); }',
};
