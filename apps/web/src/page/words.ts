import type { RunRow } from "../server/dashboard.ts";

export type Stage = NonNullable<RunRow["stage"]>;

export const STAGE_WORDS: Record<Stage, { name: string; doing: string }> = {
  compile: { name: "Compile", doing: "Drafting" },
  seal: { name: "Seal", doing: "At Seal" },
  tasks: { name: "Tasks", doing: "Running tasks" },
  prepare: { name: "Prepare", doing: "Preparing" },
  work: { name: "Work", doing: "Working" },
  verify: { name: "Verify", doing: "Verifying" },
  review: { name: "Sign-off", doing: "In review" },
  decide: { name: "Decide", doing: "Deciding" },
  done: { name: "Done", doing: "Finishing" },
};

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const DOLLARS = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

export const compact = (count: number): string => COMPACT.format(count);

export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? "<$0.01" : DOLLARS.format(usd));

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : `${noun}s`}`;

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

/** What is not reported is never shown as zero. */
export function cost({ tokens, usd }: RunRow["spend"]): { amount: string; detail: string } {
  if (usd !== undefined) return { amount: dollars(usd), detail: `${compact(tokens)} tokens` };
  return tokens > 0 ? { amount: compact(tokens), detail: "tokens" } : { amount: "–", detail: "none reported" };
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 10 && ms > 0) return `${(ms / 1000).toFixed(1)}s`;
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 60) return minutes < 1 ? "just now" : `${minutes} min ago`;
  return minutes < 1440
    ? `${Math.floor(minutes / 60)} h ago`
    : new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
}

export const titleOf = ({ goal }: Pick<RunRow, "goal">): string =>
  goal?.trim().split("\n")[0] ?? "A run that cannot be read";
