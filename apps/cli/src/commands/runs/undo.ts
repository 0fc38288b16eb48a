import { applyRun, type UndoResult, undoRun } from "@twokey/runs";
import { oneLine } from "@twokey/runs/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { changeLines } from "../../terminal/result.ts";
import { field, fromHome, type Palette, paletteFor } from "../../terminal/text.ts";
import { applySeveral } from "./apply-several.ts";
import { requirePerson } from "./person.ts";

const FILES_SHOWN = 40;

type Deed = "apply" | "undo" | "redo";

const DONE: Record<Deed, string> = { apply: "applied", undo: "undone", redo: "put back" };

export async function undo({ json, redo = false, "dry-run": dryRun }: Options, id = "last"): Promise<number> {
  requirePerson("undo a run");
  return report(await undoRun({ id, cwd: process.cwd(), redo, dryRun }), redo ? "redo" : "undo", json);
}

export async function apply({ json, "dry-run": dryRun }: Options, id = "last", ...more: string[]): Promise<number> {
  requirePerson("apply a run");
  if (more.length > 0) return applySeveral([id, ...more], { json, "dry-run": dryRun });
  return report(await applyRun({ id, cwd: process.cwd(), dryRun }), "apply", json);
}

function report(result: UndoResult, deed: Deed, json?: boolean): number {
  const isRefused = result.outcome === "collision";
  const stream = isRefused ? process.stderr : process.stdout;
  if (json) printJson(result);
  else printLines(stream, linesOf(result, deed, paletteFor(stream)));
  return isRefused ? 1 : 0;
}

function linesOf(result: UndoResult, deed: Deed, palette: Palette): string[] {
  const { runId, outcome, dryRun, root, collisions, commit, hasUnloggedTurn, isVerified, install } = result;
  const isUndo = deed === "undo";
  const killed = hasUnloggedTurn
    ? ["The run was killed in a turn. What was written in that turn stays where it is."]
    : [];
  if (outcome === "nothing-to-do") {
    const why = {
      apply: `has no work that ${fromHome(root)} lacks`,
      undo: `has no change left in ${fromHome(root)}`,
      redo: "has no undone work to put back",
    };
    return [`There is nothing to do: run ${runId} ${why[deed]}.`, ...killed];
  }
  if (outcome === "collision") {
    const redo =
      deed === "apply" && !isVerified
        ? `, have the work done again on top of them with \`twokey --resume ${runId}\``
        : "";
    return [
      `Nothing was changed: later edits collide with the work of run ${runId}.`,
      ...field("Collisions", collisions.map(oneLine), palette),
      ...field(
        "Next",
        [`Take those edits out and try again${redo}, or do it by hand from:`],
        palette,
        `twokey runs diff ${runId}`,
      ),
    ];
  }
  const warnings = [
    ...killed,
    ...(commit && isUndo ? [`Its commit ${commit.slice(0, 10)} stays, so the undo is uncommitted work.`] : []),
    ...(!isUndo && !isVerified ? ["The run is not DONE, so this work is not verified."] : []),
    ...(install ? [oneLine(`It changes the dependencies; run \`${install}\`.`)] : []),
  ];
  const [advice, again] = isUndo
    ? ["To get the work back:", `twokey runs undo ${runId} --redo`]
    : [deed === "redo" ? "To undo it again:" : "To take it out again:", `twokey runs undo ${runId}`];
  return [
    `The work of run ${runId} ${dryRun ? "would be" : "is"} ${DONE[deed]}, in ${fromHome(root)}.`,
    ...field(dryRun ? "To change" : "Changed", changeLines(result, FILES_SHOWN, palette), palette),
    ...field("Beware", warnings, palette),
    ...(dryRun ? [] : field("Next", [advice], palette, palette.cyan(again))),
  ];
}
