import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as toml from "smol-toml";
import * as yaml from "yaml";
import { type MemberLists, withTestedMembers } from "./members.ts";
import { JSON_FORMAT, sealPackageJson } from "./package-json.ts";
import { type Format, parseTable, type Table, withParts } from "./parts.ts";

interface ManifestKind {
  format: Format;
  /** What Seal shows as protected. */
  shown: string;
  /** A longer text is not parsed, and so is protected whole. */
  longest?: number;
  seal(sealed: Table | undefined, delivered: Table, programs: ReadonlySet<string>): Table;
}

export const TOML_FORMAT: Format = { parse: (text) => toml.parse(text), print: (table) => toml.stringify(table) };
const YAML_FORMAT: Format = {
  // The library's search for repeated keys is quadratic. pnpm refuses them itself.
  parse: (text) => yaml.parse(text, { uniqueKeys: false, prettyErrors: false, logLevel: "error" }) ?? {},
  print: (table) => yaml.stringify(table),
};
/** The library can take thousands of times a text's size in memory. `parseYaml` bounds that, but reads every value as text. */
const LONGEST_YAML = 128 * 1024;
/** Each section of an INI file, as text. */
const INI_FORMAT: Format = {
  parse: (text) =>
    Object.fromEntries(
      text.split(/^(?=\[)/m).map((section) => [/^\[([^\]]*)/.exec(section)?.[1] ?? "", section.trim()]),
    ),
  print: (table) => `${Object.values(table).join("\n\n")}\n`,
};

const PYPROJECT_PARTS = [
  "tool.pytest",
  "tool.coverage",
  "tool.tox",
  "tool.poe",
  "tool.taskipy",
  "tool.pdm.scripts",
  "tool.hatch.envs",
  "project.entry-points.pytest11",
];
const PYTHON_LINTERS = ["ruff", "mypy", "pyright", "pylint", "flake8", "black", "isort"];
const CARGO_PARTS = [
  "test",
  "lib.path",
  "lib.test",
  "lib.doctest",
  "lib.harness",
  "package.autotests",
  "profile.test",
  "profile.dev.debug-assertions",
  "profile.dev.overflow-checks",
  "workspace.default-members",
  "lints",
  "workspace.lints",
];
const PNPM_PARTS = ["scriptShell", "shellEmulator", "nodeOptions", "enablePrePostScripts", "pnpmfile", "bail"];

const MANIFESTS: Readonly<Record<string, ManifestKind>> = {
  "package.json": { format: JSON_FORMAT, shown: "scripts, runner settings", seal: sealPackageJson },
  "composer.json": parts(JSON_FORMAT, "scripts", () => ["scripts"]),
  "deno.json": parts(JSON_FORMAT, "tasks, test settings", () => ["tasks", "test"]),
  "pnpm-workspace.yaml": { ...parts(YAML_FORMAT, "script settings", () => PNPM_PARTS), longest: LONGEST_YAML },
  "Cargo.toml": parts(TOML_FORMAT, "test targets and settings", () => CARGO_PARTS),
  "pyproject.toml": parts(TOML_FORMAT, "runner settings", (linters) => [
    ...PYPROJECT_PARTS,
    ...linters.map((name) => `tool.${name}`),
  ]),
  "setup.cfg": parts(INI_FORMAT, "runner settings", (linters) => [
    "tool:pytest",
    "coverage:run",
    "coverage:report",
    ...linters,
  ]),
};

const MEMBER_LISTS: Readonly<Record<string, MemberLists>> = {
  "package.json": { included: "workspaces" },
  "pnpm-workspace.yaml": { included: "packages" },
  "Cargo.toml": { included: "workspace.members", excluded: "workspace.exclude" },
};

/** What is protected in a manifest of this name; undefined for any other file. */
export function protectedPartsOf(file: string): string | undefined {
  return kindOf(file)?.shown;
}

/**
 * The delivered manifest with the parts that steer the runner as they were at Seal. It is `delivered` itself when
 * they are unchanged, and `sealed` when either cannot be read. `tests` are the sealed test files, from its folder.
 */
export function sealManifest(
  file: string,
  texts: { sealed: string | undefined; delivered: string },
  programs: ReadonlySet<string>,
  tests: readonly string[] = [],
): string | undefined {
  const kind = kindOf(file);
  if (Math.max(texts.sealed?.length ?? 0, texts.delivered.length) > (kind?.longest ?? Infinity)) return texts.sealed;
  const delivered = kind && parseTable(kind.format, texts.delivered);
  if (!kind || !delivered) return texts.sealed;
  const sealed = texts.sealed === undefined ? undefined : parseTable(kind.format, texts.sealed);
  // A manifest that was broken at Seal steered nothing, and mending it may be the goal.
  if (texts.sealed !== undefined && !sealed) return texts.delivered;
  const lists = MEMBER_LISTS[path.posix.basename(file)];
  const result = kind.seal(
    sealed,
    sealed && lists ? withTestedMembers(sealed, delivered, lists, tests) : delivered,
    programs,
  );
  return isDeepStrictEqual(result, delivered) ? texts.delivered : kind.format.print(result);
}

function kindOf(file: string): ManifestKind | undefined {
  const name = file.slice(file.lastIndexOf("/") + 1);
  return Object.hasOwn(MANIFESTS, name) ? MANIFESTS[name] : undefined;
}

function parts(format: Format, shown: string, names: (linters: string[]) => string[]): ManifestKind {
  return {
    format,
    shown,
    seal: (sealed, delivered, programs) =>
      withParts(delivered, sealed ?? {}, names(PYTHON_LINTERS.filter((name) => programs.has(name)))),
  };
}
