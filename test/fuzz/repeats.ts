/** What makes a parser that backtracks, rescans or recurses pay for the same text again. */
export const UNITS = [
  ..." \t\n\r\\\"'`/.-*#[{(<a0_:,|$=",
  ...[
    "a ",
    "a/",
    "0.",
    "\n ",
    '\\"',
    "/* ",
    "../",
    "$(",
    "${",
    "{{",
    '{"a":',
    "<<a\n",
    "<a>",
    "- a\n",
    "a,",
    "a;",
    "\u001b[",
  ],
];

/** Where a sample is worth breaking into: at its ends, and wherever one kind of character gives way to another. */
export function seamsOf(sample: string): number[] {
  return [0, ...[...sample.matchAll(/[A-Za-z]+|\d+|\s+|./gs)].map(({ index, 0: piece }) => index + piece.length)];
}

export function pumped(sample: string, at: number, unit: string, length: number): string {
  return sample.slice(0, at) + unit.repeat(length / unit.length) + sample.slice(at);
}

export function numbered(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("");
}
