import { clip } from "./text.ts";

const MAX_PREFIXES = 1024;

// pnpm writes `packages/a test: `, and turbo `@scope/a:test: `.
const PREFIX = /^([\w@./-]{1,190}[ :]([\w:.-]{1,100}))([:$])(?: |$)/;
const TURBO_GREETING = /^cache (?:hit|miss|bypass)\b/;

/**
 * Returns a function that splits a workspace tool's prefix from a line, or gives undefined if there is none.
 * Much else has the same shape (cargo's `test result: ok`), so a prefix counts only if its script is named like a test
 * script, or once the tool has announced it: `packages/a check$ mocha`, `a:check: cache miss`.
 */
export function splitPrefixes(): (line: string) => { prefix: string; text: string } | undefined {
  const known = new Set<string>();
  return (line) => {
    const match = line.includes(":") || line.includes("$") ? PREFIX.exec(line) : null;
    if (!match) return undefined;
    const [whole, prefix = "", script = "", mark] = match;
    const text = line.slice(whole.length);
    if (!known.has(prefix)) {
      const genuine = mark === "$" || TURBO_GREETING.test(text) || /^test(?:$|[:-])/.test(script);
      if (!genuine || known.size === MAX_PREFIXES) return undefined;
      known.add(clip(prefix));
    }
    return { prefix, text };
  };
}
