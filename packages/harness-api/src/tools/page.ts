const MAX_CHARACTERS = 30_000;

/** The lines of one tool result, up to a bound. */
export class Page {
  readonly lines: string[] = [];
  readonly #maxLines: number;
  #room = MAX_CHARACTERS;

  constructor(maxLines: number) {
    this.#maxLines = maxLines;
  }

  /** False when the page is full, and the line was left out. */
  add(line: string): boolean {
    this.#room -= line.length + 1;
    if (this.#room < 0 || this.lines.length >= this.#maxLines) return false;
    this.lines.push(line);
    return true;
  }

  /** With each notice in brackets at the end. */
  text(...notices: (string | false)[]): string {
    return [...this.lines, ...notices.filter(Boolean).map((notice) => `[${notice}]`)].join("\n");
  }
}

/** At most `length` characters of a line, starting at `from`, with a notice of what was cut on either side. */
export function clipLine(line: string, length: number, from = 0): string {
  if (line.length <= length) return line;
  const notice = (count: number) => (count > 0 ? `[${count} characters cut]` : "");
  // Copied through a buffer, which mends a character that was split.
  const kept = Buffer.from(line.slice(from, from + length)).toString();
  return notice(from) + kept + notice(line.length - from - length);
}
