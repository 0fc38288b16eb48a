import type { RungResult, TaskId, TaskState } from "@twokey/core";
import {
  caveatsOf,
  coverageOf,
  criteriaMet,
  describeCaveat,
  describeFinding,
  describeRung,
  firstNotGreen,
} from "@twokey/core/internal";
import { type Decision, decisionsOf } from "./decisions.ts";
import { type RunHistory, sayStop } from "./history.ts";
import { code } from "./markdown.ts";
import { type Fate, fatesOf, type Round, roundsOf } from "./rounds.ts";

export interface Criterion {
  task: TaskId;
  id: string;
  text: string;
  coveredBy: string[];
  status: "met" | "not met" | "not checked yet" | "no check covers it";
}

/** A run's log, and the conclusions that more than one page draws from it. */
export interface RunRecord extends RunHistory {
  decisions: Decision[];
  rounds: Round[];
  fates: Fate[];
  criteria: Criterion[];
}

export function runRecordOf(history: RunHistory): RunRecord {
  const rounds = roundsOf(history);
  const criteria = history.state.tasks.flatMap(criteriaOf);
  return { ...history, decisions: decisionsOf(history), rounds, fates: fatesOf(history, rounds), criteria };
}

/** The values of the acceptance markers. Only a run that is DONE is ever accepted. */
export function verdictsOf({ result, fates, criteria }: RunRecord): { recommendation: string; finalStatus: string } {
  if (result.status === "DONE") {
    const hasNotes =
      fates.some(({ status }) => status !== "cleared") || criteria.some(({ status }) => status !== "met");
    const suffix = hasNotes ? "_with_notes" : "";
    return { recommendation: `accept${suffix}`, finalStatus: `accepted${suffix}` };
  }
  const isRejected = ["contract-unsound", "plan-unsound", "seal-rejected"].includes(result.reason?.code ?? "");
  return {
    recommendation: isRejected ? "reject" : "fix_required",
    finalStatus: result.status === "ABORTED" ? "blocked" : "needs_followup",
  };
}

/** How the run stands, in a sentence or two. */
export function outcomeOf(record: RunRecord): string {
  const { status, stop } = record.state;
  if (status === "done") return "The run is DONE: its checks passed and no reviewer's veto stood, on the same tree.";
  if (!stop) return "The run is unfinished: it is still under way, or it was killed.";
  const at = record.state.merge && stop.task ? ` at ${code(stop.task)}` : "";
  return `The run stopped${at} as ${record.result.status} (${code(stop.reason.code)}). ${sayStop(stop.reason, record)}`;
}

export function statusOf({ result }: RunRecord, task: TaskId): string {
  const status = result.tasks.find(({ id }) => id === task)?.status ?? "PENDING";
  return status === "RUNNING" ? "unfinished" : status;
}

/** Those of a task's latest tree. */
export function rungsOf({ attempt }: TaskState): readonly RungResult[] {
  return attempt?.ladder?.rungs ?? [];
}

/** What is still owed, or was never shown. */
export function residualsOf(record: RunRecord): string[] {
  const { state, result, criteria, fates } = record;
  const unfinished = state.tasks.filter(({ phase }) => phase !== "done");
  return [
    ...unfinished.map((task) => {
      const [failure, red] = [task.child?.failure, firstNotGreen({ rungs: rungsOf(task) })];
      const why = [failure && sayStop(failure, record), red && `${describeRung(red)}.`];
      return [`Task ${code(task.id)} is not done.`, ...why].filter(Boolean).join(" ");
    }),
    ...criteria.flatMap(({ id, text, status }) =>
      status === "met" ? [] : `Criterion ${code(id)} (${status}): ${text}`,
    ),
    ...result.notes.flatMap(({ isOpen, blocking, message }) => (isOpen && blocking ? message : [])),
    ...new Set(
      fates.flatMap(({ status, finding }) => (status === "open" ? `Finding: ${describeFinding(finding)}` : [])),
    ),
  ];
}

/** What makes the result prove less than it might. */
export function risksOf({ state, result }: RunRecord): string[] {
  const tasksBy = new Map<string, TaskId[]>();
  for (const task of state.tasks) {
    for (const text of caveatsOf(state, task).map(describeCaveat))
      tasksBy.set(text, [...(tasksBy.get(text) ?? []), task.id]);
  }
  const risks = [...tasksBy].map(([text, ids]) => (state.tasks.length > 1 ? `${code(...ids)}: ${text}` : text));
  return result.sameModel ? [...risks, "A model that did some of the work also reviewed it."] : risks;
}

function criteriaOf(task: TaskState): Criterion[] {
  const met = criteriaMet(task);
  return coverageOf(task.contract).map((criterion) => {
    const checked = met.includes(criterion.id) ? "met" : task.attempt?.ladder ? "not met" : "not checked yet";
    return { ...criterion, task: task.id, status: criterion.coveredBy.length === 0 ? "no check covers it" : checked };
  });
}
