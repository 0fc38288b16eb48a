import { counted } from "@twokey/core/internal";
import { type PruneResult, pruneRuns } from "@twokey/runs";
import { oneLine } from "@twokey/runs/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { field, fromHome, type Palette, paletteFor, wrapped } from "../../terminal/text.ts";
import { requirePerson } from "./person.ts";

const IDS_SHOWN = 6;

const KEPT: Record<PruneResult["kept"][number]["reason"], string> = {
  live: "in a project with a live run",
  unfinished: "that can be resumed (--unfinished removes them)",
  unreadable: "that cannot be read (--unfinished removes them)",
  "closes-wave": "that closed a wave (--all removes them)",
  newest: "among a project's newest (--keep)",
  recent: "not old enough (--older-than)",
};

const PARTS = { logs: "Logs", snapshots: "Snapshots", pools: "Pools", worktrees: "Worktrees", total: "Total" } as const;

export async function prune(options: Options): Promise<number> {
  requirePerson("prune runs");
  const { json, keep, all, unfinished, "older-than": olderThanMs, "dry-run": dryRun } = options;
  const result = await pruneRuns({ keep, all, unfinished, olderThanMs, dryRun });
  if (json) printJson(result);
  else printLines(process.stdout, pruneLines(result, paletteFor(process.stdout)));
  printLines(
    process.stderr,
    result.warnings.map((warning) => `Warning: ${oneLine(warning)}`),
  );
  return result.warnings.length > 0 ? 1 : 0;
}

function pruneLines({ dryRun, home, removed, kept, before, after }: PruneResult, palette: Palette): string[] {
  const ids = removed.length > 0 && removed.length <= IDS_SHOWN ? [removed.join(", ")] : [];
  const reasons = Object.entries(KEPT).flatMap(([reason, words]) => {
    const count = kept.filter((run) => run.reason === reason).length;
    return count > 0 ? `${counted(count, "run")} ${words}` : [];
  });
  const columns = (one: string, other: string) => one.padStart(9) + other.padStart(11);
  const sizes = (Object.keys(PARTS) as (keyof typeof PARTS)[])
    .filter((part) => part !== "worktrees" || before.worktrees > 0)
    .flatMap((part) => field(PARTS[part], [columns(formatBytes(before[part]), formatBytes(after[part]))], palette));
  return [
    ...field(dryRun ? "To remove" : "Removed", [counted(removed.length, "run"), ...ids], palette),
    ...field("Kept", reasons, palette),
    ...field("State", [], palette, fromHome(home)),
    "",
    ...field("", [palette.dim(columns("before", "after"))], palette),
    ...sizes,
    ...(before.worktrees > 0
      ? ["", ...wrapped("Named worktrees stay. `twokey worktree remove NAME` removes one.", palette)]
      : []),
    ...(dryRun ? ["", "This was a dry run: nothing was removed."] : []),
  ];
}

function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(Math.max(0, bytes) / 1000 ** power).toFixed(power > 1 ? 1 : 0)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}
