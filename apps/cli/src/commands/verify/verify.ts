import { UsageError } from "@twokey/core";
import { type VerifyHost, type VerifyResult, verifyChange, verifyReceipt } from "@twokey/engine";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { OPTION_NAMES, optionOf } from "../../options/table.ts";
import { readTextFile } from "../../options/text-file.ts";
import { INTERRUPTED, onInterrupt } from "../../terminal/interrupt.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { clip, field, oneLine, paletteFor } from "../../terminal/text.ts";
import { readHoldout } from "../run/bar.ts";
import { sandboxFrom } from "../run/sandbox.ts";
import { barAtBase } from "./bar.ts";
import { reportsFor, writeReports } from "./reports.ts";
import { summaryLines } from "./summary.ts";

const EXIT_CODES = { PASS: 0, FAIL: 1, INTERRUPTED } as const;

export async function verify(typed: Options): Promise<number> {
  const flags = withPathsFrom(process.cwd(), typed);
  const reports = reportsFor(flags);
  const host: VerifyHost = {
    signal: onInterrupt((lines) => printLines(process.stderr, lines)),
    onRung: ({ command }, step) => {
      const label = step === "baseline" ? "Baseline" : "Checking";
      printLines(process.stderr, field(label, [clip(oneLine(command), 200)], paletteFor(process.stderr)));
    },
  };
  const beside = reports.map(({ file }) => file);
  const result = await (flags.receipt === undefined
    ? verifyChange({ cwd: process.cwd(), base: flags.base, bar: (atBase) => barAtBase(flags, atBase) }, host)
    : checkReceipt(flags.receipt, flags, beside, host));
  writeReports(reports, result);
  if (flags.json) printJson(result);
  else printLines(process.stdout, summaryLines(result, paletteFor(process.stdout)));
  return EXIT_CODES[result.status];
}

async function checkReceipt(file: string, flags: Options, beside: string[], host: VerifyHost): Promise<VerifyResult> {
  const moved = OPTION_NAMES.find(
    (name) => flags[name] !== undefined && optionOf(name).scope === "bar" && name !== "holdout",
  );
  if (moved) throw new UsageError(`--${moved} would move the bar, which the receipt holds; drop it, or drop --receipt`);
  const request = {
    cwd: process.cwd(),
    receipt: { file, text: await readTextFile(file) },
    beside,
    base: flags.base,
    holdout: flags.holdout === undefined ? undefined : readHoldout(flags.holdout),
    timeoutMs: flags["verify-timeout"],
    sandbox: sandboxFrom([flags], { hasHeldOut: true }),
  };
  return verifyReceipt(request, host);
}
