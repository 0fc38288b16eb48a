import fs from "node:fs";
import path from "node:path";
import ignore, { type Ignore } from "ignore";
import type { Place } from "./confine.ts";
import { globFilter } from "./patterns.ts";
import { readText } from "./text-file.ts";

interface Rules {
  folder: string;
  matcher: Ignore;
}

const NEVER_ENTERED = [".git", "node_modules"];

/**
 * The files at or under a place, relative to the root, without links and ignored files. A glob may be relative to
 * the place or to the root. A place that is itself ignored was asked for by name, and is shown.
 */
export async function* filesUnder(place: Place, glob: string | undefined, signal: AbortSignal): AsyncGenerator<string> {
  const { root, absolute, name } = place;
  const stats = fs.statSync(absolute, { throwIfNoEntry: false });
  if (!stats) throw new Error(`${name} does not exist`);
  if (!stats.isDirectory()) return yield name;
  const matching = glob ? globFilter(glob) : (names: string[]) => names;

  async function* walk(folder: string, inherited: Rules[]): AsyncGenerator<string> {
    signal.throwIfAborted();
    const rules = [...inherited, ...rulesIn(folder)];
    const entries = (await fs.promises.readdir(folder, { withFileTypes: true }).catch(() => []))
      .filter((entry) => !NEVER_ENTERED.includes(entry.name))
      .filter((entry) => !isIgnored(path.join(folder, entry.name), entry.isDirectory(), rules))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    const files = entries.filter((entry) => entry.isFile()).map((entry) => path.join(folder, entry.name));
    const namesFrom = (base: string) => files.map((file) => path.relative(base, file));
    const fromPlace = matching(namesFrom(absolute)).map((file) => path.join(name, file));
    yield* new Set([...fromPlace, ...(root === absolute ? [] : matching(namesFrom(root)))]);
    for (const entry of entries) if (entry.isDirectory()) yield* walk(path.join(folder, entry.name), rules);
  }

  const parts = root === absolute ? [] : name.split(path.sep);
  const above = parts.flatMap((_, depth) => rulesIn(path.join(root, ...parts.slice(0, depth))));
  yield* walk(absolute, isIgnored(absolute, true, above) ? [] : above);
}

function rulesIn(folder: string): Rules[] {
  const absolute = path.join(folder, ".gitignore");
  try {
    if (!fs.lstatSync(absolute, { throwIfNoEntry: false })?.isFile()) return [];
    const matcher = ignore({ ignorecase: false, allowRelativePaths: true });
    return [{ folder, matcher: matcher.add(readText({ absolute, name: absolute }).text) }];
  } catch {
    // Rules that cannot be read hide nothing.
    return [];
  }
}

/** The innermost file with an opinion decides. */
function isIgnored(file: string, isFolder: boolean, rules: Rules[]): boolean {
  const opinions = rules.map(({ folder, matcher }) =>
    matcher.test(path.relative(folder, file) + (isFolder ? "/" : "")),
  );
  return opinions.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
