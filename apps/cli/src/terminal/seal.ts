import type { RungResult, Settings } from "@twokey/core";
import { describeRights, type SealPreview } from "@twokey/engine";
import { describeObjection, listOf } from "@twokey/verify";
import { describeAgents } from "./agents.ts";
import { contractLines } from "./contract-lines.ts";
import { rungLines } from "./event-lines.ts";
import { sandboxLines } from "./sandbox.ts";
import { clip, counted, field, formatDuration, oneLine, type Palette, plain } from "./text.ts";

const NAMED_FILES = 4;
const FAILURE_LINES = 8;

/** The contract, what it protects and who will work on it, as a person reads them before sealing. */
export function sealLines(preview: SealPreview, settings: Settings, palette: Palette): string[] {
  return [
    ...field("Task", preview.task ? [palette.bold(preview.task)] : [], palette),
    ...contractLines(preview.contract, palette, preview),
    ...field("Red now", preview.red?.flatMap((rung) => whyRed(rung, palette)) ?? [], palette),
    ...field("Protected", protectedLines(preview).map(oneLine), palette),
    ...field("Agents", preview.task ? [] : [describeAgents(settings)], palette),
    ...field("Rights", preview.task ? [] : describeRights(settings, preview.inFolder), palette),
    ...sandboxLines(preview.task ? undefined : settings.sandbox, palette),
    ...field("Limits", preview.task ? [] : [describeLimits(settings)], palette),
    ...field(
      "Beware",
      warnings(preview).map((line) => palette.yellow(oneLine(line))),
      palette,
    ),
  ];
}

/** A draft that is red for the wrong reason can never be passed, and only its output shows that. */
function whyRed(rung: RungResult, palette: Palette): string[] {
  const said = plain(rung.failures ?? "")
    .split("\n")
    .filter((line) => line.trim() !== "");
  return [
    ...rungLines(rung, palette),
    ...said.slice(0, FAILURE_LINES).map((line) => palette.dim(`  ${clip(line.trim(), 160)}`)),
  ];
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
    ...(contract.files ? ["the contract's new files"] : []),
  ];
  if (lines.length === 0) return ["nothing"];
  return hasTests ? [...lines, "runner settings that are added later; new tests are welcome"] : lines;
}

function warnings({ hasTests, unprotectedInline, awaited, idleGlobs, contract, objections }: SealPreview): string[] {
  return [
    ...objections.map(describeObjection),
    contract.checks.length > 0 &&
      !hasTests &&
      "There are no tests yet, so any that the checks run are the worker's own.",
    awaited.length > 0 && `A check names what does not exist, for the worker to write: ${listOf(awaited)}`,
    unprotectedInline.length > 0 &&
      `Tests inside source files, such as doctests, are not protected: ${listOf(unprotectedInline, NAMED_FILES)}`,
    idleGlobs.length > 0 && `No file matches ${listOf(idleGlobs)}.`,
    contract.inPlace && "The checks run in your folder, not in a clean room.",
  ].filter((line) => line !== false);
}

function describeLimits({
  maxIterations,
  budgetTokens,
  budgetUsd,
  budgetTimeMs,
  candidates = 1,
  mode = "single",
}: Settings): string {
  const budgets = [
    budgetTokens && counted(budgetTokens, "token"),
    budgetUsd && `$${budgetUsd}`,
    budgetTimeMs && formatDuration(budgetTimeMs),
  ];
  const iterations = `${counted(maxIterations, "iteration")}${mode === "single" ? "" : " for each task"}`;
  return [iterations, candidates > 1 && `the best of ${candidates} candidates in each`, ...budgets]
    .filter(Boolean)
    .join(", ");
}
