import type { Phase } from "../plan/source.ts";

/** What is left to do of a list that someone keeps. */
export interface TaskList {
  /** What the list as a whole is for, if it says. */
  goal?: string;
  /** The commands that it names for checking the work. */
  checks: string[];
  items: Phase[];
}

export function withCriteria(text: string, criteria: readonly string[]): string {
  if (criteria.length === 0) return text;
  return `${text}\n\nAcceptance criteria:\n${criteria.map((one) => `- ${one.replaceAll("\n", "\n  ")}`).join("\n")}`;
}
