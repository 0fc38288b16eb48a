/** How the shell reads the text around a slot, and so how a value is written there. */
export type Quoting = "bare" | "double" | "single" | "ansi" | "comment" | "heredoc" | "literal";

/** What a value must be, where quoting cannot keep it text. Later ones allow less. */
export const RULES = ["format", "yaml", "plain", "integer", "never"] as const;

export interface Limit {
  rule: (typeof RULES)[number];
  /** Completes "it stands ...". */
  where: string;
}

/** A place through which a value can reach the shell: a slot, or the use of a variable. */
export interface Occurrence {
  name: string;
  limit?: Limit;
  /** Absent for a variable. */
  slot?: Slot;
}

export interface Slot {
  start: number;
  end: number;
  quoting: Quoting;
  /** A whole argument, where a list becomes several. */
  isWord?: boolean;
  /** Even a plain value could be taken for syntax here. */
  needsQuotes?: boolean;
  heredoc?: Heredoc;
}

export interface Heredoc {
  delimiter: string;
  stripsTabs: boolean;
}

export interface Word {
  /** As written. */
  raw: string;
  /** Without its quotes. */
  text: string;
  /** Those whose text is part of the word. */
  direct: Occurrence[];
  /** With those in its command substitutions. */
  all: Occurrence[];
}

export function restrict(occurrences: readonly { limit?: Limit }[], limit: Limit): void {
  for (const occurrence of occurrences) {
    if (!occurrence.limit || RULES.indexOf(occurrence.limit.rule) < RULES.indexOf(limit.rule)) occurrence.limit = limit;
  }
}

export function asCode(where: string): Limit {
  return { rule: "plain", where };
}

export const ARITHMETIC: Limit = { rule: "integer", where: "in arithmetic" };
