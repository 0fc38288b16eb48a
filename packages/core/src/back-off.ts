import type { Streak } from "./state.ts";

const FIRST_PAUSE_MS = 5_000;
const LONGEST_PAUSE_MS = 15 * 60_000;

/** The earliest time for the next call to an agent. The pause doubles with each rate limit in a row. */
export function nextCallAt({ limited }: Streak): number {
  if (!limited) return 0;
  const pause = Math.min(FIRST_PAUSE_MS * 2 ** (limited.times - 1), LONGEST_PAUSE_MS);
  return Math.max(limited.resetsAt ?? 0, limited.at + pause);
}
