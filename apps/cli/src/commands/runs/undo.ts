import { type UndoResult, undoRun } from "@twokey/engine";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { changeLines } from "../../terminal/result.ts";
import { field, fromHome, oneLine, type Palette, paletteFor } from "../../terminal/text.ts";
import { requirePerson } from "./person.ts";

const FILES_SHOWN = 40;

export async function undo({ json, redo = false, "dry-run": dryRun }: Options, id = "last"): Promise<number> {
  requirePerson("undo a run");
  const result = await undoRun({ id, cwd: process.cwd(), redo, dryRun });
  const isRefused = result.outcome === "collision";
  const stream = isRefused ? process.stderr : process.stdout;
  if (json) printJson(result);
  else printLines(stream, undoLines(result, redo, paletteFor(stream)));
  return isRefused ? 1 : 0;
}

function undoLines(result: UndoResult, redo: boolean, palette: Palette): string[] {
  const { runId, outcome, dryRun, root, collisions, commit, hasUnloggedTurn } = result;
  const killed = hasUnloggedTurn ? ["The run was killed in a turn. What was written in that turn stays."] : [];
  if (outcome === "nothing-to-do") {
    const why = redo ? "has no undone work to put back" : `has no change left in ${fromHome(root)}`;
    return [`There is nothing to do: run ${runId} ${why}.`, ...killed];
  }
  if (outcome === "collision") {
    return [
      `Nothing was changed: later edits collide with the work of run ${runId}.`,
      ...field("Collisions", collisions.map(oneLine), palette),
      ...field(
        "Next",
        ["Take those edits out and try again, or do it by hand from:"],
        palette,
        `twokey runs diff ${runId}`,
      ),
    ];
  }
  const deed = redo ? "put back" : "undone";
  const again = `twokey runs undo ${runId}${redo ? "" : " --redo"}`;
  const stays = commit && !redo ? [`Its commit ${commit.slice(0, 10)} stays, so the undo is uncommitted work.`] : [];
  return [
    `The work of run ${runId} ${dryRun ? "would be" : "is"} ${deed}, in ${fromHome(root)}.`,
    ...field(dryRun ? "To change" : "Changed", changeLines(result, FILES_SHOWN, palette), palette),
    ...field("Beware", [...killed, ...stays], palette),
    ...(dryRun
      ? []
      : field("Next", [redo ? "To undo it again:" : "To get the work back:"], palette, palette.cyan(again))),
  ];
}
