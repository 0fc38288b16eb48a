import picomatch from "picomatch";

type Matcher = (file: string) => boolean;

/** Every path that a glob matches starts with this much of it. */
const PLAIN_START = /^(?!\.\/)[\w./ \u0080-\uffff-]*/;

/**
 * Whether a path matches any of the globs. Only those that start as the path does are compiled and tried, so a long
 * list costs little more than a short one.
 */
export function anyGlob(globs: readonly string[]): Matcher {
  const groups = new Map<string, { globs: string[]; isMatch?: Matcher }>();
  for (const glob of globs) {
    // `a|b` starts in two ways, and `a/**` matches `a` too.
    const start = glob.includes("|") ? "" : (PLAIN_START.exec(glob)?.[0] ?? "").replace(/\/$/, "");
    const group = groups.get(start) ?? { globs: [] };
    group.globs.push(glob);
    groups.set(start, group);
  }
  const lengths = [...new Set([...groups.keys()].map(({ length }) => length))];
  return (file) =>
    lengths.some((length) => {
      const group = length <= file.length ? groups.get(file.slice(0, length)) : undefined;
      if (!group) return false;
      group.isMatch ??= picomatch(group.globs, { dot: true });
      return group.isMatch(file);
    });
}

/** Whether a path is one of these, or lies in one. */
export function anyFolder(folders: readonly string[]): Matcher {
  const all = new Set(folders);
  return (file) => all.size > 0 && (all.has(file) || foldersAbove(file).some((folder) => all.has(folder)));
}

/** Outermost first. */
export function foldersAbove(file: string): string[] {
  const folders: string[] = [];
  for (let end = file.indexOf("/"); end !== -1; end = file.indexOf("/", end + 1)) folders.push(file.slice(0, end));
  return folders;
}
