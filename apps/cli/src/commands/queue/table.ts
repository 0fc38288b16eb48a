import { clip, counted } from "@twokey/core/internal";
import type { QueueEntry } from "@twokey/engine";
import type { RunResult } from "@twokey/runs";
import { oneLine } from "@twokey/runs/internal";
import { nextStep } from "../../terminal/next-step.ts";
import type { Palette } from "../../terminal/text.ts";

export interface QueueRow extends Pick<QueueEntry, "goal" | "status" | "branch"> {
  runId: string | null;
  reason: RunResult["reason"];
  evidence: RunResult["evidence"];
  spend: RunResult["spend"] | null;
  pullRequest: string | null;
  /** Why it has no run, no commit or no pull request. */
  error: string | null;
  /** What takes it, approves it or goes on with it. */
  command: string | null;
}

const GOAL_WIDTH = 44;

export function rowOf({ goal, status, branch, result, error }: QueueEntry): QueueRow {
  const { runId = null, reason = null, evidence = null, spend = null, delivery } = result ?? {};
  const taking = result && !result.isApplied ? `twokey runs apply ${runId}` : null;
  const command = status === "DONE" ? taking : ((result && nextStep(result).command) ?? null);
  const pullRequest = delivery?.pullRequest?.url ?? null;
  return {
    goal,
    status,
    runId,
    branch,
    reason,
    evidence,
    spend,
    pullRequest,
    error: error ?? delivery?.error ?? null,
    command,
  };
}

/** The command that takes every DONE item at once, if there are several. */
export function takeAll(rows: readonly QueueRow[]): string | undefined {
  const ids = rows.filter(({ status, command }) => status === "DONE" && command).map(({ runId }) => runId);
  return ids.length > 1 ? `twokey runs apply ${ids.join(" ")}` : undefined;
}

export function queueLines(rows: readonly QueueRow[], palette: Palette): string[] {
  const cells = [["ITEM", "OUTCOME", "EVIDENCE", "COST", "NEXT"], ...rows.map(cellsOf)];
  const padded = (row: readonly string[]) =>
    row
      .map((cell, column) => cell.padEnd(Math.max(...cells.map((other) => other[column]?.length ?? 0))))
      .join("  ")
      .trimEnd();
  const [heading = "", ...lines] = cells.map(padded);
  const all = takeAll(rows);
  const count = (wanted: QueueRow["status"]) => rows.filter(({ status }) => status === wanted).length;
  const pending = count("PENDING") > 0 ? ` ${count("PENDING")} left for the next run of the queue.` : "";
  return [
    palette.dim(heading),
    ...rows.flatMap(({ reason, error, branch, pullRequest }, index) => {
      const details = [pullRequest ?? branch, error ?? reason?.message].flatMap((text) => text ?? []);
      return [lines[index] ?? "", ...details.map((text) => palette.dim(`  ${clip(oneLine(text), 200)}`))];
    }),
    "",
    `${count("DONE")} of ${rows.length} DONE.${pending}`,
    ...(all ? ["To merge them, check them together and put them in your folder:", `  ${palette.cyan(all)}`] : []),
  ];
}

function cellsOf({ goal, status, reason, evidence, spend, command }: QueueRow): string[] {
  const cost = spend?.usd ? `$${spend.usd.toFixed(2)}` : spend?.tokens ? counted(spend.tokens, "token") : "-";
  const outcome = reason && reason.code !== "interrupted" ? reason.code : status;
  const title = clip(oneLine(goal.split("\n")[0] ?? ""), GOAL_WIDTH);
  return [title, outcome, (status === "DONE" && evidence?.level) || "-", cost, command ?? "-"];
}
