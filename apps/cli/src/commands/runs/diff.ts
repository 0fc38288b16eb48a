import { isUtf8 } from "node:buffer";
import { counted, listOf } from "@twokey/core/internal";
import { diffRun } from "@twokey/runs";
import { oneLine, spelledOut } from "@twokey/runs/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { changeLines } from "../../terminal/result.ts";
import { type Palette, paletteFor } from "../../terminal/text.ts";

/** In a pipe the patch is exact. On a terminal it is for reading. */
export async function diff({ json, stat, iteration, task }: Options, id = "last"): Promise<number> {
  const isForEyes = process.stdout.isTTY && !json;
  const { patch, ...found } = await diffRun({ id, cwd: process.cwd(), iteration, task, binary: !isForEyes && !stat });
  const { runId, changes, isApplied, mixed } = found;
  if (json) {
    const encoding = isUtf8(patch) ? "utf8" : "base64";
    printJson({ ...found, ...(!stat && { patch: patch.toString(encoding), encoding }) });
    return 0;
  }
  const palette = paletteFor(process.stdout);
  if (changes.length === 0) printLines(process.stderr, [`Run ${runId} has changed nothing.`]);
  else if (stat) {
    const sum = (side: "added" | "removed") => changes.reduce((total, { lines }) => total + (lines?.[side] ?? 0), 0);
    const total = `${counted(changes.length, "file")}, +${sum("added")} -${sum("removed")}`;
    printLines(process.stdout, [...changeLines(found, changes.length, palette), palette.dim(total)]);
  } else if (isForEyes) printLines(process.stdout, paintedLines(patch.toString(), palette));
  else process.stdout.write(patch);
  if (!isApplied && changes.length > 0)
    printLines(process.stderr, [`This work is not in your folder. \`twokey runs apply ${runId}\` puts it there.`]);
  if (mixed.length > 0) printLines(process.stderr, [oneLine(`This holds edits of yours too, in ${listOf(mixed)}.`)]);
  return 0;
}

function paintedLines(patch: string, palette: Palette): string[] {
  const colours: Record<string, Palette["red"]> = { "+": palette.green, "-": palette.red, "@": palette.cyan };
  let isHeader = false;
  return spelledOut(patch)
    .split("\n")
    .slice(0, -1)
    .map((line) => {
      isHeader = line.startsWith("diff --git ") || (isHeader && !line.startsWith("@@"));
      return isHeader ? palette.bold(line) : (colours[line.charAt(0)]?.(line) ?? line);
    });
}
