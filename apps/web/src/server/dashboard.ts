import path from "node:path";
import type { RunStatus } from "@twokey/core";
import { MAIN_TASK } from "@twokey/core/internal";
import { listRuns, questionOf, type RunSummary } from "@twokey/runs";
import type { Question, RunReading, RunView } from "@twokey/runs/internal";
import { clip } from "./reply.ts";
import type { RunsQuery } from "./requests.ts";

export interface RunRow extends Pick<RunSummary, "runId" | "status" | "startedAt" | "elapsedMs" | "iterations"> {
  goal: string | null;
  project: string | null;
  reason: string | null;
  spend: Pick<RunSummary["spend"], "tokens" | "usd">;
  tasks: { done: number; all: number; running: string[] };
  /** What a live run is doing, and what a run waits for a person to decide. */
  stage?: RunReading["tasks"][number]["stage"];
  asks?: { kind: Question["kind"]; text?: string };
}

export interface Dashboard {
  project: string;
  counts: Record<RunsQuery["show"], number>;
  spend: RunRow["spend"];
  /** The folders that have runs. */
  projects: string[];
  /** The first of the runs that wait for a person, whatever the filter. */
  waiting: RunRow[];
  matching: number;
  runs: RunRow[];
}

const MOST_WAITING = 8;
const GROUP_OF: Record<RunStatus, RunsQuery["show"]> = {
  RUNNING: "running",
  DONE: "done",
  FAILED: "stopped",
  ABORTED: "stopped",
  INTERRUPTED: "stopped",
};

export async function dashboardOf(
  { show, search, project, limit }: RunsQuery,
  cwd: string,
  viewOf: (id: string) => RunView,
): Promise<Dashboard> {
  const all = listRuns();
  const among = (group: RunsQuery["show"]) =>
    all.filter(
      ({ status, awaits }) => group === "all" || GROUP_OF[status] === group || (group === "waiting" && awaits),
    );
  const liveRow = async (run: RunSummary): Promise<RunRow> => {
    const { tasks, updatedAt } = await viewOf(run.runId).read();
    const question = questionOf({ id: run.runId, cwd });
    const text = question?.kind === "note" ? clip(question.note.text, 300) : undefined;
    const stage = tasks.find(({ id }) => id === MAIN_TASK)?.stage;
    const elapsedMs = run.elapsedMs + (stage === "seal" ? 0 : Math.max(0, Date.now() - updatedAt));
    return { ...rowOf(run), elapsedMs, stage, asks: question && { kind: question.kind, text } };
  };
  const live = await Promise.all(among("running").map((run) => liveRow(run).catch(() => rowOf(run))));
  const liveOr = (run: RunSummary) => live.find(({ runId }) => runId === run.runId) ?? rowOf(run);
  const words = search.toLowerCase().split(/\s+/);
  const matching = among(show)
    .filter(({ folder }) => project === "" || folder === project)
    .filter(({ runId, goal, folder }) =>
      words.every((word) => `${runId} ${goal} ${folder}`.toLowerCase().includes(word)),
    )
    .sort((a, b) => Number(b.status === "RUNNING") - Number(a.status === "RUNNING"));
  const priced = all.flatMap(({ spend }) => spend.usd ?? []);
  return {
    project: path.basename(cwd),
    projects: [...new Set(all.flatMap(({ folder }) => folder ?? []))].sort(),
    counts: {
      all: all.length,
      waiting: among("waiting").length,
      running: live.length,
      stopped: among("stopped").length,
      done: among("done").length,
    },
    spend: {
      tokens: all.reduce((sum, { spend }) => sum + spend.tokens, 0),
      usd: priced.length > 0 ? priced.reduce((sum, usd) => sum + usd) : undefined,
    },
    waiting: among("waiting").slice(0, MOST_WAITING).map(liveOr),
    matching: matching.length,
    runs: matching.slice(0, limit).map(liveOr),
  };
}

export function rowOf(run: RunSummary): RunRow {
  const { runId, status, startedAt, elapsedMs, iterations, goal, folder, reason, spend } = run;
  const tasks = run.tasks.filter(({ id }) => id !== MAIN_TASK);
  return {
    runId,
    status,
    startedAt,
    elapsedMs,
    iterations,
    goal: goal && clip(goal, 300),
    project: folder && path.basename(folder),
    reason: reason && clip(reason.message, 300),
    asks: run.awaits
      ? { kind: run.awaits, text: reason?.code === "blocked" ? clip(reason.quote, 300) : undefined }
      : undefined,
    spend: { tokens: spend.tokens, usd: spend.usd },
    tasks: {
      done: tasks.filter((task) => task.status === "DONE").length,
      all: tasks.length,
      running: tasks.flatMap((task) => (task.status === "RUNNING" ? task.id : [])).slice(0, 16),
    },
  };
}
