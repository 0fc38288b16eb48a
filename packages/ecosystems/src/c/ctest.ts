import { listingFormat } from "../reports/listing.ts";

const TEST = /^ *\d+\/\d+ Test +#\d+: (.{1,300}?) \.*(?: {3}|\*{3})(Passed|Skipped|Not Run \(Disabled\)|\w)/;
const TOTALS = /^\d+% tests passed(?:, (\d+) tests? failed)? out of \d+|^No tests were found/;

export const ctest = listingFormat({
  runner: "ctest",
  start: /^Test project \//,
  read: (tally) => (text) => {
    const [, name, word = ""] = TEST.exec(text) ?? [];
    if (name) tally.test(word === "Passed" ? "passed" : word.length > 1 ? "skipped" : "failed", [name]);
    const totals = TOTALS.exec(text);
    return totals ? { failed: Number(totals[1] ?? 0) } : undefined;
  },
});
