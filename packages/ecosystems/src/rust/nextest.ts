import { readCounts } from "../reports/counts.ts";
import { listingFormat } from "../reports/listing.ts";
import { MAX_NAMES } from "../reports/names.ts";
import type { TestStatus } from "../reports/report.ts";
import { clip } from "../reports/text.ts";

const TEST = /^ *(?:TRY \d+ )?([A-Z][A-Z+-]*) \[[\d. ]+s\] (?:\([^)]*\) )?(\S+) (\S.*)/;
const TOTALS = /^ +Summary \[[\d. ]+s\] [\d/]+ tests? run: (.*)/;
const WORDS = { passed: ["passed"], failed: ["failed", "timed", "exec"], skipped: ["skipped"] };

export const nextest = listingFormat({
  runner: "nextest",
  start: /^ +Starting \d+ tests? across \d+ binar/,
  read(tally) {
    // A test that is tried again has a line for each try.
    const latest = new Map<string, TestStatus>();
    // Each test is a process of its own, and nextest takes any exit with 0 for a pass.
    let [last, exited]: [string | undefined, number] = [undefined, 0];
    let isOpen = false;
    return (text) => {
      const [, word = "", binary, name] = TEST.exec(text) ?? [];
      const totals = TOTALS.exec(text)?.[1];
      if ((name || totals) && isOpen && last && latest.get(last) === "passed") {
        latest.set(last, "failed");
        exited += 1;
      }
      isOpen = name === undefined && (/^ *running 1 test$/.test(text) || (isOpen && !text.includes("test result: ")));
      if (name) last = clip(`${binary} ${name}`);
      if (name && last && latest.size < MAX_NAMES) latest.set(last, /^(?:PASS|LEAK)$/.test(word) ? "passed" : "failed");
      if (totals === undefined) return undefined;
      for (const [test, status] of latest) tally.test(status, test.split(/ |::/));
      const { passed, failed, skipped } = readCounts(totals, WORDS);
      return { passed: passed - exited, failed: failed + exited, skipped };
    };
  },
});
