import type { RunState, TaskId, TaskState } from "@twokey/core";
import { type Candidate, clip, firstNotGreen, formatDuration } from "@twokey/core/internal";
import { oneLine } from "@twokey/runs/internal";
import { nameOf } from "./event-lines.ts";
import type { Palette } from "./text.ts";

const LONGEST_NAME = 24;
const ROOM_FOR_STATUS = 12;

const DOING: Partial<Record<TaskState["phase"], string>> = {
  drafting: "writing checks",
  trying: "trying checks",
  criticising: "critics reading",
  solving: "trial solution",
  sealing: "sealing",
  preparing: "preparing",
  working: "working",
  verifying: "checking",
  reviewing: "in review",
  halting: "checking",
};

interface Row {
  key: string;
  name: string;
  doing: string;
  isOver?: boolean;
}

/** A row for each task and candidate that is under way. */
export class LiveRows {
  readonly #since = new Map<string, { doing: string; began: number; detail: string }>();

  /** What a task, or one of its candidates, was last seen to do. */
  note(task: TaskId, candidate: number | undefined, detail: string): void {
    const row = this.#since.get(`${task}#${candidate ?? ""}`);
    if (row) row.detail = oneLine(detail.slice(0, 300));
  }

  /** Nothing while there is only one agent's work to show. Never more than `height` lines. */
  lines(
    state: RunState,
    { frame, width, height }: { frame: string; width: number; height: number },
    palette: Palette,
  ): string[] {
    const rows = state.tasks.flatMap(rowsOf);
    const machines = new Map(
      state.away.map(({ task, candidate, machine }) => [
        `${task}#${candidate ?? ""}`,
        machine ? `on ${oneLine(machine)}  ` : "queued",
      ]),
    );
    const shown = rows.length > height ? rows.slice(0, Math.max(1, height - 1)) : rows;
    const column = Math.min(
      LONGEST_NAME,
      Math.max(4, width - ROOM_FOR_STATUS),
      Math.max(0, ...shown.map(({ name }) => name.length)),
    );
    const now = Date.now();
    const lines = shown.map(({ key, name, doing, isOver }) => {
      const known = this.#since.get(key);
      const step = known?.doing === doing ? known : { doing, began: now, detail: "" };
      this.#since.set(key, step);
      const time = isOver ? "" : formatDuration(Math.floor((now - step.began) / 1000) * 1000);
      const head = clip(`${tail(name, column).padEnd(column)}  ${doing.padEnd(10)} ${time.padStart(6)}`, width);
      return `${isOver ? palette.dim("·") : frame} ${head}${palette.dim(clip(`  ${machines.get(key) ?? ""}${step.detail}`, Math.max(0, width - head.length)))}`;
    });
    return shown.length < rows.length ? [...lines, palette.dim(`  and ${rows.length - shown.length} more`)] : lines;
  }
}

/** A name ends in what sets it apart: a child's own id, or a candidate's number. */
function tail(name: string, width: number): string {
  return name.length > width ? `…${name.slice(1 - width)}` : name;
}

function rowsOf(task: TaskState): Row[] {
  const { id, child, round, phase, iterations, attempt } = task;
  if (child && !child.isRunning) return [];
  if (round) {
    return round.candidates.map((candidate) => ({
      key: `${id}#${candidate.number}`,
      name: nameOf(task, candidate.number),
      doing: candidateStatus(candidate),
      isOver: candidate.phase === "settled",
    }));
  }
  if (!child) return [];
  const isLanding = attempt?.ladder && !firstNotGreen(attempt.ladder) && attempt.reviews.length > 0;
  const doing = DOING[phase] ?? (isLanding ? "merging" : "waiting");
  return [
    { key: `${id}#`, name: id, doing: phase === "working" && iterations > 0 ? `working (${iterations + 1})` : doing },
  ];
}

function candidateStatus({ phase, ladder, turn }: Candidate): string {
  if (phase !== "settled") return { ready: "starting", working: "working", verifying: "checking" }[phase];
  return ladder ? (firstNotGreen(ladder) ? "red" : "green") : (turn?.status ?? "ended");
}
