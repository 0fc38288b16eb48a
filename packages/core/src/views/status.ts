import { mainOf } from "../reducer/reducer.ts";
import { type Amendment, amendmentsIn } from "../schema/amendment.ts";
import { type Contract, subjectOf } from "../schema/contract.ts";
import { type Caveat, type Finding, ladderStatus, notableEdits } from "../schema/evidence.ts";
import { isSameModel } from "../schema/models.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import { objectionsOf, tally } from "../state/ballot.ts";
import { vetoOf } from "../state/keys.ts";
import type { RunState, TaskState } from "../state/state.ts";

export type RunStatus = "DONE" | "FAILED" | "ABORTED" | "INTERRUPTED" | "RUNNING";
export type TaskStatus = RunStatus | "PENDING";

const FAILURES: readonly StopReason["code"][] = [
  "max-iterations",
  "setup-failed",
  "script-failed",
  "batch-rejected",
  "max-waves",
  "gave-up",
];

/** The log cannot tell a live run from a killed one, so `isLive` says whether a process still drives it. */
export function runStatus({ status, stop }: RunState, isLive: boolean): RunStatus {
  if (status === "done") return "DONE";
  if (!stop) return isLive ? "RUNNING" : "INTERRUPTED";
  return statusFor(stop.reason);
}

function statusFor({ code }: StopReason): RunStatus {
  if (code === "interrupted") return "INTERRUPTED";
  return FAILURES.includes(code) ? "FAILED" : "ABORTED";
}

/** With those of tries that came to nothing. */
export function iterationsOf({ iterations, child }: TaskState): number {
  return iterations + (child?.earlierIterations ?? 0);
}

export function taskStatus(run: RunState, task: TaskState, isLive: boolean): TaskStatus {
  if (task.phase === "done") return "DONE";
  const { child } = task;
  if (child?.failure) return statusFor(child.failure);
  if (child && (task.phase === "waiting" || (!child.isRunning && isLive))) return "PENDING";
  if (child) return run.stop && run.stop.task !== task.id ? "INTERRUPTED" : runStatus(run, isLive);
  if (run.merge?.phase === "running") return "PENDING";
  const isWaiting = run.tasks.some(({ id, phase }) => task.dependsOn.includes(id) && phase !== "done");
  return isWaiting ? "PENDING" : runStatus(run, isLive);
}

/** The ids of the criteria that checks have shown to be met, on the latest tree. No agent's word counts. */
export function criteriaMet({ contract, attempt }: TaskState): string[] {
  const isGreen = attempt?.ladder !== undefined && ladderStatus(attempt.ladder) === "pass";
  return coverageOf(contract).flatMap(({ id, coveredBy }) => (isGreen && coveredBy.length > 0 ? id : []));
}

/** Each criterion of a contract, and the checks that cover it. */
export function coverageOf({ criteria = [], checks }: Contract): { id: string; text: string; coveredBy: string[] }[] {
  return criteria.map(({ id, text }) => ({
    id,
    text,
    coveredBy: checks.filter(({ covers }) => covers?.includes(id)).map(subjectOf),
  }));
}

export function caveatsOf({ ancestry, tasks }: RunState, task: TaskState): Caveat[] {
  const { contract, baseline, attempt, unjudged, drafting, waived, seal } = task;
  // A bar with no command has no runner to speak of.
  const caveats = (baseline?.caveats ?? []).filter(
    ({ code }) => code !== "no-tests" || !contract.job || contract.checks.length > 0,
  );
  const uncovered = coverageOf(contract).flatMap(({ id, coveredBy }) => (coveredBy.length === 0 ? id : []));
  if (uncovered.length > 0) caveats.push({ code: "uncovered-criteria", ids: uncovered });
  if (!task.child && contract.job && !task.generate && contract.checks.length === 0)
    caveats.push({ code: "no-checks" });
  if (ancestry && !task.child) caveats.push({ code: "recontracted", runId: ancestry.runId });
  // A bar that is green already has a caveat of its own.
  const overruled = drafting.objections.map(({ code }) => code).filter((code) => code !== "already-green");
  if (seal && overruled.length > 0) caveats.push({ code: "sealed-despite", objections: overruled });
  if (contract.waive)
    caveats.push({ code: "tripwire-waived", rules: [...new Set(contract.waive.map(({ tripwire }) => tripwire))] });
  for (const finding of waived) caveats.push({ code: "finding-waived", finding });
  for (const { gate, seats, votes } of attempt?.reviews ?? []) {
    const vetoes = votes.filter((vote) => objectionsOf(vote, waived)).length;
    if (vetoes > 0 && tally(seats, votes, waived) === "pass") caveats.push({ code: "outvoted", gate, vetoes, seats });
  }
  const [protectedEdits, renamedTests] = [notableEdits(attempt?.ladder), attempt?.ladder?.renamedTests ?? []];
  if (protectedEdits.length > 0) caveats.push({ code: "protected-files-edited", paths: protectedEdits });
  for (const { from, to } of renamedTests) caveats.push({ code: "test-renamed", from, to });
  if (task.flaky.length > 0) caveats.push({ code: "flaky-tests", tests: [...task.flaky] });
  const calls = [...new Set((task.child ? [task] : tasks).flatMap(({ denials }) => denials))];
  if (calls.length > 0) caveats.push({ code: "permission-denied", calls });
  if (contract.knownFailures) caveats.push({ code: "known-failures", tests: contract.knownFailures });
  if (unjudged.length > 0) caveats.push({ code: "changed-after-review", paths: unjudged.map(({ path }) => path) });
  return caveats;
}

/** What has been allowed for the run's latest work: that of each task that has landed, and of the main task. */
export function amendmentsOf({ tasks }: RunState): Amendment[] {
  const current = tasks.filter(({ child, phase }) => !child || phase === "done");
  return amendmentsIn(current.flatMap(({ attempt }) => attempt?.ladder?.proposals ?? []));
}

/** The worker's last message. Under a plan it is each task's, by name, and then that of acceptance. */
export function summaryOf({ tasks }: RunState): string | undefined {
  const said = tasks.flatMap(({ id, child, summary }) => (summary ? `${child ? `${id}: ` : ""}${summary}` : []));
  return said.length > 0 ? said.join("\n\n") : undefined;
}

/** Whether the latest review came from a model that also did some of the work; undefined before any review. */
export function isSelfReviewed({ cast, settings }: RunState): boolean | undefined {
  const reviewers = cast.approver?.slice(-(settings.panel?.length ?? 1));
  return reviewers?.some((reviewer) => (cast.worker ?? []).some((worker) => isSameModel(worker, reviewer)));
}

/** The task that a run's result is about: the one of its plan that stopped it, or else the main task. */
export function taskInFocus(run: RunState): TaskState | undefined {
  return run.tasks.find(({ id }) => id === run.stop?.task) ?? mainOf(run);
}

/** The findings that block a task's latest tree, each with the id by which a person can waive it. */
export function blockingFindings({ attempt }: TaskState): (Finding & { id: string })[] {
  return (vetoOf(attempt)?.findings ?? []).map((finding, index) => ({ id: `F${index + 1}`, ...finding }));
}
