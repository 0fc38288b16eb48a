import { listingFormat } from "../reports/listing.ts";

const FILE = /^running \d+ tests? from (?:\.\/)?(.+)/;
const UNLOADED = /^Uncaught error from (?:\.\/)?(.+) FAILED$/;
// With --parallel, each line names its file. A step is indented, and counts as part of its test.
const TEST = /^(?:\.\/(\S+) => )?(\S.{0,400}) \.\.\. (ok|FAILED|ignored|cancelled)\b/;
const TOTALS = /^(?:ok|FAILED) \| (\d{1,9}) passed[^|]*\| (\d{1,9}) failed/;

export const deno = listingFormat({
  runner: "deno",
  start: /^(?:running \d+ tests? from |Uncaught error from \S+ FAILED$|\.\/\S+ => .* \.\.\. (?:ok|FAILED) )/,
  read(tally) {
    let file: string | undefined;
    return (text) => {
      file = FILE.exec(text)?.[1] ?? file;
      const [, own = file, name, word] = TEST.exec(text) ?? [];
      if (name && !name.includes(" ... "))
        tally.test(word === "ok" ? "passed" : word === "ignored" ? "skipped" : "failed", [name], { file: own });
      const unloaded = UNLOADED.exec(text)?.[1];
      if (unloaded) tally.silentFile("unloaded", unloaded);
      const [, passed, failed] = TOTALS.exec(text) ?? [];
      return passed
        ? { passed: Number(passed), failed: Math.max(0, Number(failed) - tally.silentFiles.length) }
        : undefined;
    };
  },
});
