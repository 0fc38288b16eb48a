import type { Counts } from "./counts.ts";
import type { Format } from "./reader.ts";
import type { Tally } from "./tally.ts";

/** A runner that prints a line as it starts, one for each test, and its totals. */
export interface Listing {
  runner: string;
  /** The line that opens a run. */
  start: RegExp;
  /** A line that comes just before that one, and is too ordinary to open a run itself. */
  heading?: RegExp;
  /** Gives a reader for one run. It returns the totals when it comes to them. */
  read(tally: Tally): (text: string) => Partial<Counts> | undefined;
}

/** The reader claims every line of a run, so that what a test prints is not taken for another runner's report. */
export function listingFormat({ runner, start, heading, read }: Listing): Format {
  return {
    runner,
    cue: heading ? new RegExp(`${start.source}|${heading.source}`) : start,
    read(ledger) {
      let run: { tally: Tally; line: ReturnType<Listing["read"]> } | undefined;
      let before = "";
      return {
        line(text) {
          if (!run && heading?.test(text)) before = text;
          if (!run && !start.test(text)) return false;
          if (!run) {
            const tally = ledger.tally();
            run = { tally, line: read(tally) };
            run.line(before);
          }
          const totals = run.line(text);
          if (!totals) return true;
          ledger.enter(run.tally.settle({ ...run.tally.counts, ...totals }), { finished: true });
          run = undefined;
          return true;
        },
        end() {
          if (run) ledger.enter(run.tally, { finished: false });
        },
      };
    },
  };
}
