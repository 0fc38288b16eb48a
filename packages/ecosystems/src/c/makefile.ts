import path from "node:path";

const SOURCE = /\.(?:c|cc|cpp|cxx|h|hpp)$/;
const COMPILED = /\.(?:c|cc|cpp|cxx|h|hpp|o)$/;

/**
 * The sealed Makefile, with the new source files that the delivered one adds to its lists. Nothing else of the
 * delivered text is taken, since any other word could steer the check.
 */
export function withNewSources(sealed: string, delivered: string, newFiles: readonly string[]): string {
  const stems = new Set(newFiles.filter((file) => SOURCE.test(file)).map(stemOf));
  const isNew = (word: string) =>
    COMPILED.test(word) && /^[\w./-]+$/.test(word.replace(/\$[({]\w+[)}]/g, "")) && stems.has(stemOf(word));
  const offered = linesOf(delivered);
  const extend = (line: string) => {
    const words = wordsOf(line);
    if (!words.some((word) => COMPILED.test(word))) return line;
    const keeps = (word: string, index: number) => index === 0 || !isNew(word) || words.includes(word);
    return offered.find((other) => wordsOf(other).filter(keeps).join(" ") === words.join(" ")) ?? line;
  };
  return stems.size === 0 ? sealed : linesOf(sealed).map(extend).join("\n");
}

function stemOf(file: string): string {
  return path.posix.parse(file).name;
}

/** A line that ends in a backslash stays with the next. */
function linesOf(text: string): string[] {
  return text.split(/(?<!\\\r?)\n/);
}

function wordsOf(line: string): string[] {
  return line.trim().split(/(?:\\\r?\n|\s)+/);
}
