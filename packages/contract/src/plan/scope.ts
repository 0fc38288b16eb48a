import type { Scope } from "@twokey/core/internal";
import { type KeyPath, SourceFault } from "../faults.ts";
import { asList } from "../source.ts";
import { glob, innerPath, plainText } from "../values.ts";
import { foldersAbove } from "./glob-index.ts";
import { globMatcher } from "./globs.ts";
import type { PlacedPhase } from "./source.ts";

const LONGEST_GLOB = 4096;
const MOST_ITEMS = 2000;

/** Refuses a scope that no change could satisfy. */
export function compileScope(phase: PlacedPhase): Scope {
  const owns = eachOnce(phase, "owns", scopeGlob);
  const forbids = eachOnce(phase, "forbids", scopeGlob);
  if (phase.delivers === undefined) return { owns, forbids, delivers: [] };
  const [isOwned, isForbidden] = [globMatcher(owns), globMatcher(forbids)];
  const ownedInPart = new Set(owns.flatMap(foldersAbove));
  const delivers = eachOnce(phase, "delivers", (text, keys) => {
    // Brackets are left alone: `app/[id]/page.tsx` is a file's real name.
    if (/[*?]|\{[^{}]*,|^\s*!/.test(text))
      throw new SourceFault(keys, `delivers takes no glob such as ${JSON.stringify(text)}; name each file or folder`);
    const file = innerPath(text, keys);
    if (owns.length > 0 && !isOwned(file) && !ownedInPart.has(file))
      throw new SourceFault(keys, `the task must deliver ${file}, which its owns does not cover; add it to owns`);
    if (isForbidden(file))
      throw new SourceFault(keys, `the task must deliver ${file}, which its forbids covers; take it out of one`);
    return file;
  });
  return { owns, forbids, delivers };
}

/** The items of one of a phase's lists in their order, each once. */
export function eachOnce(
  phase: PlacedPhase,
  key: "verify" | "capabilities" | keyof Scope,
  read: (text: string, keys: KeyPath) => string,
): string[] {
  const items = asList(phase[key]);
  if (items.length > MOST_ITEMS)
    throw new SourceFault(
      [...phase.keys, key],
      `${key} has ${items.length} items, and the limit is ${MOST_ITEMS}; join some`,
    );
  return [...new Set(items.map((text, index) => read(text, [...phase.keys, key, index])))];
}

function scopeGlob(text: string, keys: KeyPath): string {
  // A backslash divides folders, as on Windows, unless it escapes a bracket.
  const pattern = glob(plainText(text).replace(/\\(?![[\](){}])/g, "/"), keys);
  if (pattern.length > LONGEST_GLOB)
    throw new SourceFault(keys, `a glob is over ${LONGEST_GLOB} characters long; write it as a list of shorter ones`);
  const quoted = JSON.stringify(pattern);
  if (pattern.startsWith("!"))
    throw new SourceFault(
      keys,
      `the glob ${quoted} is negated; list what may not change under forbids, without the "!"`,
    );
  if (/^(?:~(?:\/|$)|[a-z]:\/)|(?:^|[/{,])\.\.(?:$|[/},])|\p{Cc}/iu.test(pattern))
    throw new SourceFault(keys, `the glob ${quoted} does not stay inside this folder; give one such as "src/api/**"`);
  // Read as one glob, "src, test" would match nothing, and under forbids nobody would notice.
  if (/,\s/.test(pattern) && !pattern.includes("{"))
    throw new SourceFault(
      keys,
      `${quoted} looks like several globs; write them as a list, or "?" for a comma in a name`,
    );
  return pattern;
}
