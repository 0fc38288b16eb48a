import { JSON_FORMAT } from "../manifest/formats.ts";
import { isTable, parseTable, type Table, withParts } from "../manifest/parts.ts";

const RUNNER_KEYS = ["jest", "mocha", "ava", "tap", "vitest", "c8", "nyc", "wireit", "config"];
const PROGRAM_KEYS = { eslint: "eslintConfig", prettier: "prettier" };
const INSTALL_HOOK = /^(?:(?:pre|post)?(?:install|prepare)|prepublish|dependencies)$/;

export function scriptsOf(manifest: string | Table | undefined): Record<string, string> {
  const { scripts } = (typeof manifest === "object" ? manifest : parseTable(JSON_FORMAT, manifest)) ?? {};
  const entries = Object.entries(isTable(scripts) ? scripts : {});
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

/** The delivered manifest with the sealed scripts and runner settings. New scripts stay, unless they are hooks. */
export function sealPackageJson(sealed: Table | undefined, delivered: Table, programs: ReadonlySet<string>): Table {
  const keys = Object.entries(PROGRAM_KEYS).flatMap(([program, key]) => (programs.has(program) ? [key] : []));
  const result = withParts(delivered, sealed ?? {}, [...RUNNER_KEYS, ...keys]);
  const [before, after] = [scriptsOf(sealed), scriptsOf(delivered)];
  const isHook = (name: string) => INSTALL_HOOK.test(name) || name.replace(/^(?:pre|post)/, "") in before;
  const added = Object.entries(after).filter(([name]) => !(name in before) && !isHook(name));
  // A new package has no sealed tests, and most runners fail when they find none.
  const isIdle = (name: string) => sealed === undefined && /^(?:pre|post)?test(?::|$)/.test(name);
  const scripts = {
    ...before,
    ...Object.fromEntries(added.map(([name, text]) => [name, isIdle(name) ? "exit 0" : text])),
  };
  return Object.keys({ ...scripts, ...after }).length === 0 ? result : withParts(result, { scripts }, ["scripts"]);
}
