/**
 * Whether one file could match a glob of each list. It errs towards yes, which only keeps two tasks from running at
 * the same time.
 */
export function mayOverlap(globs: readonly string[], others: readonly string[]): boolean {
  return overlapFrom(0, globs.map(segmentsOf), others.map(segmentsOf));
}

type Globs = readonly (readonly string[])[];

/** For globs that agree above `depth`. Those with different plain names there are never compared. */
function overlapFrom(depth: number, firsts: Globs, seconds: Globs): boolean {
  const anyPair = (some: Globs = [], others: Globs = []) =>
    some.some((first) => others.some((second) => mayShareFile(first, second)));
  if (firsts.length <= 1 || seconds.length <= 1) return anyPair(firsts, seconds);
  const [left, right] = [byName(firsts, depth), byName(seconds, depth)];
  return [...left].some(([name, group]) =>
    name === undefined
      ? anyPair(group, seconds)
      : anyPair(group, right.get(undefined)) || overlapFrom(depth + 1, group, right.get(name) ?? []),
  );
}

/** A glob with no plain name at this depth is under `undefined`. */
function byName(globs: Globs, depth: number): Map<string | undefined, Globs> {
  const groups = new Map<string | undefined, (readonly string[])[]>();
  for (const glob of globs) {
    const name = PATTERN.test(glob[depth] ?? "*") ? undefined : glob[depth]?.toLowerCase();
    const group = groups.get(name) ?? [];
    group.push(glob);
    groups.set(name, group);
  }
  return groups;
}

const PATTERN = /[*?[\]{}()!+@|\\]/;

function segmentsOf(glob: string): string[] {
  // As in .gitignore, `*.json` matches at any depth.
  if (glob.includes("*") && !glob.includes("/")) return ["**", glob];
  const segments = glob.split("/").filter((segment) => segment !== "" && segment !== ".");
  // Braces may hold slashes, so nothing is known from a segment on that leaves one open.
  const open = segments.findIndex((segment) => segment.split("{").length > segment.split("}").length);
  return open === -1 ? segments : [...segments.slice(0, open), "**"];
}

/** A glob covers all that is in a folder that it matches, so the shorter of two decides. */
function mayShareFile(first: readonly string[], second: readonly string[]): boolean {
  for (const [depth, segment] of first.entries()) {
    const other = second[depth];
    if (other === undefined) return true;
    if (segment.includes("**") || other.includes("**")) return mayShareKind(first.at(-1), second.at(-1));
    if (!mayShareName(segment, other)) return false;
  }
  return true;
}

/** Two names with extensions are taken for files, and not for folders that hold each other's. */
function mayShareKind(name = "", other = ""): boolean {
  return ![name, other].every((one) => /.\.[a-z]\w*$/i.test(one)) || mayShareName(name, other);
}

function mayShareName(name: string, other: string): boolean {
  const [parts, otherParts] = [name, other].map((one) => one.toLowerCase().split(PATTERN));
  if (!parts || !otherParts) return true;
  const fits = (pattern: string[], literal: string[]) =>
    (literal[0] ?? "").startsWith(pattern[0] ?? "") && (literal[0] ?? "").endsWith(pattern.at(-1) ?? "");
  if (parts.length === 1 && otherParts.length === 1) return parts[0] === otherParts[0];
  if (parts.length === 1) return fits(otherParts, parts);
  if (otherParts.length === 1) return fits(parts, otherParts);
  const [head = "", otherHead = "", tail = "", otherTail = ""] = [
    parts[0],
    otherParts[0],
    parts.at(-1),
    otherParts.at(-1),
  ];
  return (
    (head.startsWith(otherHead) || otherHead.startsWith(head)) && (tail.endsWith(otherTail) || otherTail.endsWith(tail))
  );
}
