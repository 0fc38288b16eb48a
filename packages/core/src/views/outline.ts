/** A contract or a plan as a person reads it. The terminal, the page and the record each lay it out in their own way. */
export interface Outline {
  kind: "contract" | "plan" | "commands";
  hash: string;
  facts: Fact[];
  tasks: { id: string; goal: string; facts: Fact[] }[];
  files: { path: string; content: string }[];
  warnings: string[];
}

export interface Fact {
  label: string;
  lines: Line[];
}

export interface Line {
  text: string;
  /** `code` is what is being agreed to, and is never cut. `prose` and `output` may be. */
  style?: "code" | "prose" | "output";
  /** Said in brackets after it. */
  aside?: { text: string; isWarning?: boolean };
}

export type Given = Line | string | false | undefined;

/** Nothing, if none of the lines has text. */
export function fact(label: string, given: readonly Given[], style?: Line["style"]): Fact[] {
  const lines = given.flatMap((line) => (typeof line === "object" ? line : line ? { text: line, style } : []));
  return lines.length > 0 ? [{ label, lines }] : [];
}
