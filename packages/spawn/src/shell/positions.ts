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
export interface Site {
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
  isQuoted: boolean;
  stripsTabs: boolean;
  /** Set when the command that reads it is known to take it for more than text. */
  limit?: Limit;
}

export interface Word {
  /** As written. */
  raw: string;
  /** Without its quotes. */
  text: string;
  /** Those whose text is part of the word. */
  direct: Site[];
  /** With those in its command substitutions. */
  all: Site[];
}

export function restrict(sites: readonly { limit?: Limit }[], limit: Limit): void {
  for (const site of sites) {
    if (!site.limit || RULES.indexOf(site.limit.rule) < RULES.indexOf(limit.rule)) site.limit = limit;
  }
}

export function asCode(where: string): Limit {
  return { rule: "plain", where };
}

export const ARITHMETIC: Limit = { rule: "integer", where: "in arithmetic" };
