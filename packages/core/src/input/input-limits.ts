/** What any one file that twokey parses may hold. docs/reference/limits.md states each. */
export const INPUT_LIMITS = { bytes: 4 * 1024 * 1024, lines: 200_000, depth: 64, values: 50_000 } as const;

/** A limit that a text is past, in words that name the limit, and the line at which it was passed. */
export interface Excess {
  message: string;
  line: number;
}

export const TOO_DEEP = `it is nested deeper than the limit of ${INPUT_LIMITS.depth} levels`;

export function tooManyValues(most: number): string {
  return `it has more keys and values than the limit of ${most}`;
}

/** To be asked before any parser sees the text. No text has more characters than bytes. */
export function excessOfText(text: string): Excess | undefined {
  const { bytes, lines } = INPUT_LIMITS;
  if (text.length > bytes) return { message: `it is larger than the limit of ${bytes / 2 ** 20} MiB`, line: 1 };
  const breaks = /\r\n?|\n/g;
  let line = 1;
  while (line <= lines && breaks.test(text) && breaks.lastIndex < text.length) line += 1;
  return line > lines ? { message: `it has more lines than the limit of ${lines}`, line } : undefined;
}

/** As `excessOfText`, and also for what `JSON.parse` would build from the text, which need not be valid. */
export function excessOfJson(text: string, mostValues: number = INPUT_LIMITS.values): Excess | undefined {
  const excess = excessOfText(text);
  if (excess) return excess;
  let [depth, values, line, inString] = [0, 1, 1, false];
  for (let index = 0; index < text.length; index += 1) {
    const char = text[index];
    if (char === "\n") line += 1;
    else if (char === '"') inString = !inString;
    else if (inString) index += char === "\\" ? 1 : 0;
    else if (char === "]" || char === "}") depth -= 1;
    else if (char === "[" || char === "{" || char === "," || char === ":") {
      if ((char === "[" || char === "{") && ++depth > INPUT_LIMITS.depth) return { message: TOO_DEEP, line };
      if (++values > mostValues) return { message: tooManyValues(mostValues), line };
    }
  }
  return undefined;
}
