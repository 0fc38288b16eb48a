import readline from "node:readline";
import type { Settings } from "@twokey/core";
import type { SealPreview } from "@twokey/engine";
import { listOf } from "@twokey/verify";
import { describeAgents } from "./agents.ts";
import { clip, counted, field, formatDuration, oneLine, type Palette, plain } from "./text.ts";

const GOAL_LINES = 6;
const NAMED_FILES = 4;

/** The contract as a person reads it before sealing. Commands are never cut: they are what is being agreed to. */
export function sealLines(preview: SealPreview, settings: Settings, palette: Palette): string[] {
  const { contract, inferredSetup, inferredBuild } = preview;
  const command = (text: string) => plain(text).split("\n").map(palette.cyan);
  const given = (own: string | undefined, inferred: string | undefined, when: string) => {
    if (own !== undefined) return command(own);
    return inferred === undefined ? [] : [...command(inferred), palette.dim(`(inferred; runs only ${when})`)];
  };
  return [
    ...field("Goal", goalLines(contract.goal), palette),
    ...field("Setup", given(contract.setup, inferredSetup, "if dependencies are missing or change"), palette),
    ...field("Build", given(contract.build, inferredBuild, "if the tests cannot load without it"), palette),
    ...field(
      "Checks",
      contract.checks.flatMap(({ run }) => command(run)),
      palette,
    ),
    ...field("Protected", protectedLines(preview).map(oneLine), palette),
    ...field("Unprotected", contract.unprotect.length > 0 ? [oneLine(contract.unprotect.join(", "))] : [], palette),
    ...field("Secrets", contract.env.length > 0 ? [`the checks get ${contract.env.join(", ")}`] : [], palette),
    ...field("Agents", [describeAgents(settings)], palette),
    ...field("Limits", [describeLimits(settings)], palette),
    ...field(
      "Beware",
      warnings(preview).map((line) => palette.yellow(oneLine(line))),
      palette,
    ),
  ];
}

export function goalLines(goal: string): string[] {
  const lines = goal.split("\n");
  const shown = lines.slice(0, GOAL_LINES).map((line) => clip(plain(line.slice(0, 1000)), 400));
  return lines.length > GOAL_LINES ? [...shown, `… and ${counted(lines.length - GOAL_LINES, "more line")}`] : shown;
}

/** Only a clear yes seals. The end of input is a no, and anything else is asked again. */
export async function askToSeal(signal: AbortSignal): Promise<boolean> {
  // The terminal's own line editing stays on, so Ctrl-C is still a signal.
  const input = readline.createInterface({ input: process.stdin, terminal: false, signal });
  const ask = () => process.stderr.write("Seal this contract and start? [y/N] ");
  try {
    ask();
    for await (const line of input) {
      if (/^(?:y|yes|a|approve)$/i.test(line.trim())) return true;
      if (/^(?:|n|no|r|reject|q|quit)$/i.test(line.trim())) return false;
      ask();
    }
    return false;
  } finally {
    input.close();
    process.stderr.write("\n");
  }
}

function protectedLines({ protected: guarded, hasTests, contract }: SealPreview): string[] {
  const row = (files: readonly string[], noun: string) =>
    files.length > 0 ? [`${counted(files.length, noun)}: ${listOf(files, NAMED_FILES)}`] : [];
  const lines = [
    ...row(guarded.test, "test file"),
    ...row(guarded["inline-tests"], "file").map((line) => `the test blocks in ${line}`),
    ...row(guarded.script, "check file"),
    ...row(guarded.runner, "runner setting"),
    ...row(guarded.manifest, "manifest").map((line) => `parts of ${line}`),
    ...(contract.protect.length > 0
      ? [`${contract.protect.join(", ")} (${counted(guarded.chosen.length, "file")})`]
      : []),
  ];
  if (lines.length === 0) return ["nothing"];
  return hasTests ? [...lines, "runner settings that are added later; new tests are welcome"] : lines;
}

function warnings({ hasTests, unprotectedInline, awaited, idleGlobs, contract }: SealPreview): string[] {
  return [
    !hasTests && "There are no tests yet, so any that the checks run are the worker's own.",
    awaited.length > 0 && `A check names what does not exist, for the worker to write: ${listOf(awaited)}`,
    unprotectedInline.length > 0 &&
      `Tests inside source files, such as doctests, are not protected: ${listOf(unprotectedInline, NAMED_FILES)}`,
    idleGlobs.length > 0 && `No file matches ${listOf(idleGlobs)}.`,
    contract.inPlace && "The checks run in your folder, not in a clean room.",
  ].filter((line) => line !== false);
}

function describeLimits({ maxIterations, budgetTokens, budgetUsd, budgetTimeMs }: Settings): string {
  const budgets = [
    budgetTokens && counted(budgetTokens, "token"),
    budgetUsd && `$${budgetUsd}`,
    budgetTimeMs && formatDuration(budgetTimeMs),
  ];
  return [counted(maxIterations, "iteration"), ...budgets].filter(Boolean).join(", ");
}
