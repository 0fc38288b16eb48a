import { listingFormat } from "../reports/listing.ts";

const TEST = /^\((pass|fail|skip|todo)\) (.*?)(?: \[[\d.]+m?s\])?$/;
const FILE = /^(?:::group::)?(\S.{0,400}\.[cm]?[jt]sx?):$/;
const RECAP = /^\d+ tests? (?:skipped|todo|failed):$/;

export const bun = listingFormat({
  runner: "bun",
  // Its banner goes to stdout, and all the rest to stderr.
  start: /^(?:\((?:pass|fail|skip|todo)\) |# Unhandled error between tests$)/,
  heading: FILE,
  read(tally) {
    let file: string | undefined;
    let [isRecap, hasTests] = [false, false];
    let [passed, failed] = [0, 0];
    return (text) => {
      isRecap ||= RECAP.test(text);
      const [, word, name] = (!isRecap && TEST.exec(text)) || [];
      const heading = FILE.exec(text)?.[1];
      if (heading) [file, hasTests] = [heading, false];
      if (name)
        tally.test(word === "pass" ? "passed" : word === "fail" ? "failed" : "skipped", name.split(" > "), { file });
      hasTests ||= name !== undefined;
      if (text === "# Unhandled error between tests" && !hasTests) tally.silentFile("unloaded", file);
      const [, count, kind] = /^ *(\d{1,9}) (pass|fail)$/.exec(text) ?? [];
      if (kind === "pass") passed = Number(count);
      // Its total of failures counts a file that did not load.
      if (kind === "fail") failed = Math.max(0, Number(count) - tally.silentFiles.length);
      return /^Ran \d+ tests? across \d+ files?\./.test(text) ? { passed, failed } : undefined;
    };
  },
});
