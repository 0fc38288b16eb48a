import { createHash } from "node:crypto";
import path from "node:path";
import type { TreeChange } from "@twokey/workspace";
import { folderOf, nearest, runIn } from "../folders.ts";
import { TOML_FORMAT } from "../protection/manifests.ts";
import { JSON_FORMAT } from "../protection/package-json.ts";
import { isTable, parseTable, withParts } from "../protection/parts.ts";
import type { TreeFiles } from "../tree-files.ts";

/** The project as setup sees it. Paths are from its root. */
export interface InstallView {
  /** Whether the snapshot has this file. */
  has(file: string): boolean;
  read(file: string): Promise<string | undefined>;
  /** Whether this ignored file or folder is there. */
  isInstalled(entry: string): boolean;
}

interface Installer {
  lockfile: string;
  run: string;
  /** Where it installs. Absent when that is outside the project, so that nothing shows whether it has run. */
  into?: string;
  /** Further lists for pip, which are installed too where they exist. */
  companions?: readonly string[];
}

/** Within each ecosystem, the first lockfile found wins. Cargo and Go fetch for themselves and need no setup. */
const ECOSYSTEMS: readonly (readonly Installer[])[] = [
  [
    {
      lockfile: "pnpm-lock.yaml",
      run: "pnpm install --frozen-lockfile --config.confirmModulesPurge=false",
      into: "node_modules",
    },
    { lockfile: "yarn.lock", run: "yarn install --frozen-lockfile", into: "node_modules" },
    { lockfile: "bun.lock", run: "bun install --frozen-lockfile", into: "node_modules" },
    { lockfile: "bun.lockb", run: "bun install --frozen-lockfile", into: "node_modules" },
    { lockfile: "package-lock.json", run: "npm ci", into: "node_modules" },
    { lockfile: "npm-shrinkwrap.json", run: "npm ci", into: "node_modules" },
    { lockfile: "package.json", run: "npm install --no-package-lock", into: "node_modules" },
  ],
  [
    { lockfile: "uv.lock", run: "uv sync --frozen", into: ".venv" },
    { lockfile: "poetry.lock", run: "poetry install", into: ".venv" },
    { lockfile: "pdm.lock", run: "pdm sync", into: ".venv" },
    { lockfile: "Pipfile.lock", run: "pipenv sync --dev", into: ".venv" },
    ...[".venv", "venv"].map((into) => ({
      lockfile: "requirements.txt",
      run: `${into}/bin/python -m pip install -r requirements.txt`,
      into,
      companions: ["dev", "test"].flatMap((use) => [
        `requirements-${use}.txt`,
        `requirements_${use}.txt`,
        `${use}-requirements.txt`,
      ]),
    })),
  ],
  [{ lockfile: "Gemfile.lock", run: "bundle install" }],
  [{ lockfile: "composer.lock", run: "composer install", into: "vendor" }],
];

const LOCKFILES = new Set(ECOSYSTEMS.flat().map(({ lockfile }) => lockfile));
const OTHER_MANIFEST =
  /^(?:(?:\w+-)?requirements[\w.-]*\.(?:txt|in)|setup\.(?:py|cfg)|Pipfile|Gemfile|composer\.json|pnpm-workspace\.yaml|Cargo\.(?:toml|lock)|go\.(?:mod|sum))$/;
const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "workspaces"];
const INSTALL_PARTS = {
  "package.json": { format: JSON_FORMAT, parts: [...DEPENDENCY_KEYS, "overrides", "resolutions", "pnpm"] },
  "pyproject.toml": {
    format: TOML_FORMAT,
    parts: [
      "build-system",
      "dependency-groups",
      "tool.poetry",
      "tool.uv",
      "project.dependencies",
      "project.optional-dependencies",
      "project.scripts",
    ],
  },
};

/**
 * The usual install command for the lockfiles nearest to where the checks run, to be run from `folder`.
 * With `onlyMissing`, dependencies that are already there are left alone.
 */
export async function inferSetup(
  view: InstallView,
  where: { folder: string; places: Iterable<string> },
  { onlyMissing }: { onlyMissing: boolean },
): Promise<string | undefined> {
  const commands = new Set<string>();
  for (const place of where.places) {
    for (const installers of ECOSYSTEMS) {
      const found = await firstInstaller(installers, place, view);
      if (!found || (onlyMissing && (!found.into || view.isInstalled(path.posix.join(found.home, found.into)))))
        continue;
      commands.add(runIn(where.folder, found.home, found.run));
    }
  }
  return commands.size > 0 ? [...commands].join(" && ") : undefined;
}

/** Names a set of dependencies: equal for two trees that would install the same, and empty for the sealed ones. */
export async function dependencyKey(files: TreeFiles, changes: readonly TreeChange[], setup = ""): Promise<string> {
  const differences: string[] = [];
  for (const { path: file, before, after } of changes) {
    const name = path.posix.basename(file);
    if (name === "package.json" || name === "pyproject.toml") {
      const { format, parts } = INSTALL_PARTS[name];
      const essence = (text?: string) => JSON.stringify(withParts({}, parseTable(format, text) ?? {}, parts));
      const [sealed, delivered] = [essence(await files.textOf(before)), essence(await files.textOf(after))];
      if (sealed !== delivered) differences.push(file, delivered);
    } else if (name === "package-lock.json") {
      const [sealed, delivered] = [lockedBy(await files.textOf(before)), lockedBy(await files.textOf(after))];
      if (sealed === undefined || sealed !== delivered) differences.push(file, after?.id ?? "");
    } else if (LOCKFILES.has(name) || OTHER_MANIFEST.test(name) || setup.includes(file)) {
      differences.push(file, after?.id ?? "");
    }
  }
  return differences.length === 0 ? "" : createHash("sha256").update(differences.join("\0")).digest("hex");
}

export function isDependencyFile(file: string): boolean {
  const name = path.posix.basename(file);
  return LOCKFILES.has(name) || OTHER_MANIFEST.test(name) || name === "pyproject.toml";
}

/** An npm lockfile without the project's own version, which `npm version` rewrites. */
function lockedBy(text: string | undefined): string | undefined {
  const lock = parseTable(JSON_FORMAT, text);
  return lock && JSON.stringify(withParts(lock, {}, ["version", "packages..version"]));
}

async function firstInstaller(installers: readonly Installer[], place: string, view: InstallView) {
  for (const installer of installers) {
    const lockfile = nearest(installer.lockfile, place, view);
    if (lockfile === undefined) continue;
    const home = folderOf(lockfile);
    if (!(await appliesIn(home, installer, view))) continue;
    const companions = (installer.companions ?? []).filter((name) => view.has(path.posix.join(home, name)));
    return { ...installer, home, run: [installer.run, ...companions].join(" -r ") };
  }
  return undefined;
}

/** Without a real lockfile, install only if there is something to install and a place in the project to put it. */
async function appliesIn(home: string, { lockfile, into = "" }: Installer, view: InstallView): Promise<boolean> {
  if (lockfile === "requirements.txt") return view.isInstalled(path.posix.join(home, into));
  if (lockfile !== "package.json") return true;
  const manifest = parseTable(JSON_FORMAT, await view.read(path.posix.join(home, lockfile))) ?? {};
  return DEPENDENCY_KEYS.map((key) => manifest[key]).some(
    (part) => (isTable(part) || Array.isArray(part)) && Object.keys(part).length > 0,
  );
}
