import type { Report, TestStatus } from "./report.ts";

export type Counts = Report["counts"];

const STATUSES = ["passed", "failed", "skipped"] as const;

export function noCounts(): Counts {
  return { passed: 0, failed: 0, skipped: 0 };
}

export function addCounts(total: Counts, part: Counts): void {
  total.passed += part.passed;
  total.failed += part.failed;
  total.skipped += part.skipped;
}

/** Reads `2 failed, 1 todo, 4 passed`, given the status that each of a runner's words stands for. */
export function readCounts(text: string, words: Record<TestStatus, readonly string[]>): Counts {
  const counts = noCounts();
  for (const [, count, word = ""] of text.matchAll(/\b(\d{1,9}) ([a-z]+)/g)) {
    const status = STATUSES.find((status) => words[status].includes(word));
    if (status) counts[status] += Number(count);
  }
  return counts;
}
