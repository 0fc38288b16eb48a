// A file's bytes are held as Latin-1 text here, which gives every one of them back as it was.

const [BEGIN, END] = ["<!-- twokey:begin -->", "<!-- twokey:end -->"];
const MARK = /(?<=^(?:\xef\xbb\xbf)?)<!-- twokey:(?:begin|end) -->[ \t]*(?:\r?\n|(?![\s\S]))/gm;
const NO_TEXT = /^(?:\xef\xbb\xbf)?$/;

/** A file, cut at twokey's markers. Without them it is all `before`. */
export interface Cut {
  before: string;
  body?: string;
  after: string;
}

/** Undefined if the markers are not one pair, in order. */
export function cut(content: string): Cut | undefined {
  const [begin, end, ...more] = content.matchAll(MARK);
  if (!begin) return { before: content, after: "" };
  if (!begin[0].startsWith(BEGIN) || !end?.[0].startsWith(END) || more.length > 0) return undefined;
  return {
    before: content.slice(0, begin.index),
    body: content.slice(begin.index + begin[0].length, end.index),
    after: content.slice(end.index + end[0].length),
  };
}

/** How many line breaks it takes to set a new section apart from this text. */
export function breaksAfter(before: string): number {
  return NO_TEXT.test(before) ? 0 : before.endsWith("\n") ? 1 : 2;
}

/** With the section in its place, or else at the end, in the file's own line ends. */
export function withSection({ before, body, after }: Cut, text: string): string {
  const gap = "\n".repeat(body === undefined ? breaksAfter(before) : 0);
  const section = `${gap}${BEGIN}\n${text}${END}\n`;
  return before + (`${before}${body}${after}`.includes("\r\n") ? section.replaceAll("\n", "\r\n") : section) + after;
}

/** Without the section, and without the `breaks` that were put before it if they are still there. */
export function withoutSection({ before, after }: Cut, breaks: number): string {
  if (breaks === 0 || !/\n\r?\n$/.test(before)) return before + after;
  // Text that has been added below must not run into the last line above.
  return before.replace(breaks === 2 && after === "" ? /\r?\n\r?\n$/ : /\r?\n$/, "") + after;
}
