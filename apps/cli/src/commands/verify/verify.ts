import { readHoldout } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { type VerifyHost, type VerifyResult, verifyChange, verifyReceipt } from "@twokey/verify";
import { harnessFor } from "../../harnesses.ts";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { OPTION_NAMES, optionOf } from "../../options/table.ts";
import { readTextFile } from "../../options/text-file.ts";
import { INTERRUPTED, onInterrupt } from "../../terminal/interrupt.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { stepPrinter } from "../../terminal/steps.ts";
import { paletteFor } from "../../terminal/text.ts";
import { readGoal } from "../run/goal.ts";
import { sandboxFrom } from "../run/sandbox.ts";
import { requirePerson } from "../runs/person.ts";
import { barAtBase } from "./bar.ts";
import { reportsFor, writeReports } from "./reports.ts";
import { summaryLines } from "./summary.ts";

const EXIT_CODES = { PASS: 0, FAIL: 1, INTERRUPTED } as const;

export async function verify(typed: Options, positional: string | undefined): Promise<number> {
  const flags = withPathsFrom(process.cwd(), typed);
  const { base, approve, receipt } = flags;
  if (approve) requirePerson("approve an amendment");
  if (positional !== undefined && !/\s/.test(positional))
    throw new UsageError(`"${positional}" is no goal; name a branch with --base, or a goal of one word with --goal`);
  const hasGoal = (positional ?? flags.goal ?? flags["goal-file"]) !== undefined;
  if (receipt !== undefined && (hasGoal || approve))
    throw new UsageError(
      `a receipt holds its own goal and approvals; drop ${approve ? "--approve" : "the goal"}, or drop --receipt`,
    );
  const goal = hasGoal ? await readGoal(flags, positional) : undefined;
  const reports = reportsFor(flags);
  const say = stepPrinter();
  const host: VerifyHost = {
    signal: onInterrupt((lines) => printLines(process.stderr, lines)),
    harness: harnessFor,
    onRung: ({ command }, step) => say(step === "baseline" ? "Baseline" : "Checking", command),
    onCall: (role) => say("Asking", `the ${role}`),
  };
  const beside = reports.map(({ file }) => file);
  const result = await (receipt === undefined
    ? verifyChange({ cwd: process.cwd(), base, approve, bar: (atBase) => barAtBase(flags, goal, atBase) }, host)
    : checkReceipt(receipt, flags, beside, host));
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
