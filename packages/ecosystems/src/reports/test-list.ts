import * as z from "zod";
import { Ledger } from "./ledger.ts";
import { NameStore } from "./names.ts";
import type { Report } from "./report.ts";

export const TEST_LIST = ".tests.jsonl";

const Entry = z.union([
  z.object({ runner: z.string() }),
  z.object({ status: z.enum(["passed", "failed", "skipped"]), path: z.array(z.string()), file: z.string().nullish() }),
  z.object({ unloaded: z.string().nullable() }),
  z.object({ end: z.literal(true) }),
]);

/**
 * Reads what twokey's own reporters write, one file for each start of a runner: a line that names the runner, a line for
 * each test and each file that did not load, and a last line. Gives one report for each runner.
 */
export function readTestLists(texts: readonly string[], root: string): Report[] {
  const [names, ledgers] = [new NameStore(root), new Map<string, Ledger>()];
  for (const text of texts) {
    const [first, ...entries] = text.split("\n").flatMap(entryOf);
    if (!first || !("runner" in first)) continue;
    const ledger = ledgers.get(first.runner) ?? new Ledger(first.runner, names);
    const tally = ledger.tally();
    for (const entry of entries) {
      if ("status" in entry) tally.test(entry.status, entry.path, { file: entry.file ?? undefined });
      if ("unloaded" in entry) tally.silentFile("unloaded", entry.unloaded ?? undefined);
    }
    ledger.enter(tally, { finished: entries.some((entry) => "end" in entry) });
    ledgers.set(first.runner, ledger);
  }
  return [...ledgers.values()].flatMap(({ report }) => report ?? []);
}

/** A list takes the place of what its runner printed, unless that shows more tests, or a failure that the list hides. */
export function withTestLists(printed: readonly Report[], lists: readonly Report[]): Report[] {
  const ran = ({ counts }: Report) => counts.passed + counts.failed;
  const better = (report: Report) =>
    lists.find(
      (list) =>
        list.runner === report.runner &&
        ran(list) >= ran(report) &&
        (list.counts.failed > 0 || report.counts.failed === 0),
    );
  return [
    ...printed.map((report) => better(report) ?? report),
    ...lists.filter((list) => !printed.some(({ runner }) => runner === list.runner)),
  ];
}

function entryOf(line: string): z.infer<typeof Entry>[] {
  try {
    return [Entry.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}
