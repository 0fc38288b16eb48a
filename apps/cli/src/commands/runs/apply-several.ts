import { counted } from "@twokey/core/internal";
import { applyTogether, type TogetherResult } from "@twokey/runs";
import { oneLine } from "@twokey/runs/internal";
import type { VerifyHost } from "@twokey/verify";
import type { Options } from "../../options/parse.ts";
import { rungLines } from "../../terminal/event-lines.ts";
import { onInterrupt } from "../../terminal/interrupt.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { changeLines } from "../../terminal/result.ts";
import { stepPrinter } from "../../terminal/steps.ts";
import { field, fromHome, type Palette, paletteFor } from "../../terminal/text.ts";

export async function applySeveral(ids: readonly string[], { json, "dry-run": dryRun }: Options): Promise<number> {
  const say = stepPrinter();
  const host: VerifyHost = {
    signal: onInterrupt((lines) => printLines(process.stderr, lines)),
    onRung: ({ command }, step) => step === "checks" && say("Checking", command),
  };
  const result = await applyTogether({ cwd: process.cwd(), ids, dryRun }, host);
  if (json) printJson(result);
  else printLines(process.stdout, linesOf(result, paletteFor(process.stdout)));
  return result.outcome === "applied" && result.runs.every(({ outcome }) => outcome !== "collision") ? 0 : 1;
}

function linesOf(result: TogetherResult, palette: Palette): string[] {
  if (result.outcome === "collision")
    return [
      `Nothing was changed: the work of run ${result.runId} collides with your folder, or with a run before it.`,
      ...field("Collisions", result.collisions.map(oneLine), palette),
      ...field("Next", ["Leave that run out."], palette),
    ];
  if (result.outcome === "red")
    return [
      "Nothing was changed: the work merges, but is not green together.",
      ...field(
        "Checks",
        result.check.checks.flatMap((check) => rungLines(check, palette)),
        palette,
      ),
      ...field("Output", result.check.outputPath ? [fromHome(result.check.outputPath)] : [], palette),
      ...field("Next", ["Take fewer at once, to find the two that do not go together."], palette),
    ];
  const { runs, root } = result;
  const installs = [...new Set(runs.flatMap(({ install }) => install ?? []))];
  const missed = runs
    .filter(({ outcome }) => outcome === "collision")
    .map(({ runId }) => `Run ${runId} met an edit of yours, and is not applied.`);
  return [
    `The work of ${counted(runs.length, "run")} is green together, and ${runs[0]?.dryRun ? "would be" : "is"} applied in ${fromHome(root)}.`,
    ...runs.flatMap((run) => field(run.runId, changeLines(run, Infinity, palette), palette)),
    ...field(
      "Beware",
      [...missed, ...installs.map((command) => oneLine(`It changes the dependencies; run \`${command}\`.`))],
      palette,
    ),
    ...field("Next", runs[0]?.dryRun ? [] : ["It is not committed here. Read it, and commit it with git."], palette),
  ];
}
