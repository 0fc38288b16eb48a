import path from "node:path";
import type { Finding, RunEvent, RungResult, RunState, TaskId } from "@twokey/core";
import { describeFailedCall, describeRung, firstNotGreen, iterationsOf, reviewStatus } from "@twokey/core/internal";

/** What the baseline, a ladder, a script or a reviewer made of a task's tree. */
export interface Verdict {
  task: TaskId;
  kind: "baseline" | "ladder" | "script" | "review";
  iteration: number;
  candidate?: number;
  gate?: string;
  /** The reviewer's model, where that is known. */
  by?: string;
  status: RungResult["status"];
  /** Why a reviewer gave no answer. */
  trouble?: string;
  /** `log` names the full output, for `RunView.output`. */
  rungs: (Pick<RungResult, "kind" | "status" | "durationMs" | "output"> & {
    message: string;
    failing: string[];
    /** The failing tests that `failing` has no room for. */
    unnamed: number;
    log?: string;
  })[];
  findings: Finding[];
}

/** Undefined for an event that judges nothing. `output` is the run's folder of logs. */
export function verdictOf(event: RunEvent, run: RunState, output: string): Verdict | undefined {
  const task = "task" in event ? run.tasks.find(({ id }) => id === event.task) : undefined;
  if (!task) return undefined;
  const of = (kind: Verdict["kind"], rungs: readonly RungResult[]): Verdict => ({
    task: task.id,
    kind,
    iteration: iterationsOf(task) + (task.round ? 1 : 0),
    ...judged(rungs, output),
    findings: [],
  });
  switch (event.type) {
    case "task.prepared":
      return of("baseline", event.baseline.rungs);
    case "turn.finished":
      return event.script && of("script", [event.script]);
    case "ladder.finished":
      return { ...of("ladder", event.ladder.rungs), candidate: event.candidate, findings: event.ladder.findings ?? [] };
    case "review.finished": {
      const { review, gate } = event;
      const said =
        review.status === "answered" ? { findings: review.findings } : { trouble: describeFailedCall(review) };
      return { ...of("review", []), gate, by: event.model, status: reviewStatus(review), ...said };
    }
    default:
      return undefined;
  }
}

const MAY_GIVE_LEAVE: readonly RunEvent["type"][] = [
  "ladder.finished",
  "arbiter.answered",
  "amendments.approved",
  "round.finished",
];

/** Leave to amend tests turns a red ladder green with no new run of it, so its verdict is replaced. */
export function applyLeave(verdicts: Verdict[], event: RunEvent, run: RunState, output: string): void {
  const task = MAY_GIVE_LEAVE.includes(event.type) && "task" in event && run.tasks.find(({ id }) => id === event.task);
  if (!task || task.round || !task.attempt?.ladder || task.amending.allowances.length === 0) return;
  const place = verdicts.findLastIndex(
    (one) => one.task === task.id && one.kind === "ladder" && (one.candidate ?? task.winner) === task.winner,
  );
  const earlier = verdicts[place];
  if (earlier) verdicts[place] = { ...earlier, ...judged(task.attempt.ladder.rungs, output) };
}

function judged(rungs: readonly RungResult[], output: string): Pick<Verdict, "status" | "rungs"> {
  return {
    status: firstNotGreen({ rungs })?.status ?? "pass",
    rungs: rungs.map((rung) => ({
      kind: rung.kind,
      status: rung.status,
      durationMs: rung.durationMs,
      output: rung.output,
      message: describeRung(rung),
      failing: rung.tests?.failing ?? [],
      unnamed: Math.max(0, (rung.tests?.failed ?? 0) - (rung.tests?.failing.length ?? 0)),
      log: rung.logPath && path.relative(output, rung.logPath),
    })),
  };
}
