import type { StopReason } from "../schema/stop-reason.ts";
import { chooseAgent, lastingOutage } from "../state/agent-health.ts";
import { exhaustedBudget } from "../state/budget.ts";
import type { Decision } from "../state/commands.ts";
import { seenBy } from "../state/executor.ts";
import { hasBothKeys } from "../state/keys.ts";
import { askPanel, isBarInDoubt } from "../state/panel.ts";
import { decideScript, isScripted } from "../state/script.ts";
import { openProposals } from "../state/settle.ts";
import type { RunState, TaskState } from "../state/state.ts";
import { baselineFault, brokenAgent, detectStuck, ladderError } from "../state/stuck.ts";
import { approvalReason, askArbiter, needsPerson } from "./arbitration.ts";
import { decideMail, tasksWithWork } from "./board.ts";
import { decideDraft } from "./drafting.ts";
import { decideFinish, owesSync } from "./folder.ts";
import { decideHalting } from "./parent.ts";
import { hasWorkForOwners } from "./reopening.ts";
import { decideRound } from "./round.ts";

const RED_STOPS: readonly StopReason["code"][] = ["max-iterations", "no-diff", "repeated-failure", "oscillation"];

/** All that is owed to a task: nothing while its worker runs, and several things at once under best-of-N. */
export function decisionsFor(run: RunState, task: TaskState): Decision[] {
  const seen = seenBy(run, task);
  const decisions = task.round ? decideRound(seen, task, task.round) : [decide(seen, task) ?? []].flat();
  const outage = decisions.some((decision) => "notBefore" in decision) && lastingOutage(seen);
  return outage ? [stop(outage)] : decisions;
}

function decide(run: RunState, task: TaskState): Decision | undefined {
  const { attempt } = task;
  const spent = exhaustedBudget(run);
  switch (task.phase) {
    case "trying":
    case "sealing":
      return decideDraft(run, task);
    case "drafting":
    case "solving":
      return spent ? stop(spent) : decideDraft(run, task);
    case "preparing":
      return { type: "prepare" };
    case "deciding":
      return betweenTurns(run, task);
    case "verifying":
      return attempt && { type: "verify", tree: attempt.tree };
    case "criticising":
    case "reviewing":
      return spent ? stop(spent) : askPanel(run, task);
    case "halting":
      return decideHalting(task);
    case "waiting":
    case "working":
    case "competing":
    case "done":
      return undefined;
  }
}

function betweenTurns(run: RunState, task: TaskState): Decision {
  const owed = owedOf(run, task);
  return (
    decideMail(run, task) ??
    finishIfDone(run, task, owed) ??
    seekLeave(run, task, owed) ??
    runIfScripted(run, task) ??
    stopIfUnsound(task) ??
    stopIfHopeless(run, task, owed) ??
    nextTurn(run, task, owed)
  );
}

/** What a task has to deal with, whatever its keys. */
interface Owed {
  /** Its worker has mail or a note to read. */
  turn: boolean;
  /** A person's word must not fail work that would have been DONE without it, so that turn is beyond the limit. */
  isByOperator: boolean;
  /** Findings are to go back to the tasks that own the work. */
  toOwners: boolean;
}

function owedOf(run: RunState, task: TaskState): Owed {
  const hasMail = task.mail.owes !== undefined || (!task.child && tasksWithWork(run.board).has(task.id));
  const hasNote = !task.child && run.notesRead < run.notes.length;
  return {
    turn: hasMail || hasNote,
    isByOperator: task.mail.owes === "answered" || (hasNote && hasBothKeys(task)),
    toOwners: !task.child && !task.mail.owes && hasWorkForOwners(run, task),
  };
}

function finishIfDone(run: RunState, task: TaskState, owed: Owed): Decision | undefined {
  const { attempt } = task;
  return attempt && hasBothKeys(task) && !owed.turn && !owed.toOwners ? decideFinish(run, task, attempt) : undefined;
}

function seekLeave(run: RunState, task: TaskState, owed: Owed): Decision | undefined {
  if (owed.turn) return undefined;
  const [arbitration, spent] = [askArbiter(run, task), exhaustedBudget(run)];
  if (arbitration) return spent ? stop(spent) : arbitration;
  return needsPerson(task) ? askPerson(run, task) : undefined;
}

function runIfScripted(run: RunState, task: TaskState): Decision | undefined {
  if (!isScripted(task)) return undefined;
  const fault = baselineFault(task);
  return fault ? stop(fault) : decideScript(run, task);
}

function stopIfUnsound({ attempt }: TaskState): Decision | undefined {
  if (attempt?.ruling?.isSound !== false) return undefined;
  return stop({ code: "contract-unsound", findings: attempt.ruling.findings, objections: [] });
}

function stopIfHopeless(run: RunState, task: TaskState, owed: Owed): Decision | undefined {
  const reason =
    exhaustedBudget(run) ??
    baselineFault(task, run.planning?.plan) ??
    // A worker that has news to read is not stuck.
    (owed.turn ? brokenAgent(run, "worker", task.streak.failedTurns) : detectStuck(run, task.streak)) ??
    (owed.isByOperator ? undefined : outOfIterations(run, task));
  if (!reason) return undefined;
  if (RED_STOPS.includes(reason.code) && openProposals(task.attempt?.ladder).length > 0) return askPerson(run, task);
  // An adjudicator that gives no answer leaves the bar as it is, and the run stops as it would have.
  const adjudication = isBarInDoubt(task, reason) ? askPanel(run, task) : undefined;
  return adjudication?.type === "review" ? adjudication : stop(reason);
}

function nextTurn(run: RunState, task: TaskState, owed: Owed): Decision {
  if (owed.toOwners) return { type: "return-to-owners" };
  if (owesSync(run, task)) return { type: "sync-folder" };
  const { candidates: size = 1 } = run.settings;
  // Candidates would have to share one spawn folder.
  // A cluster takes the main task's turns only as candidates.
  if ((size > 1 || (run.settings.cluster && !task.child)) && !task.parent) return { type: "start-round", size };
  return { type: "work", iteration: task.iterations + 1, ...chooseAgent(run, "worker") };
}

function askPerson({ settings }: RunState, task: TaskState): Decision {
  const reason = approvalReason(task);
  return settings.autonomous ? stop(reason) : { type: "ask-approval", reason };
}

function outOfIterations({ settings }: RunState, task: TaskState): StopReason | undefined {
  if (task.iterations < settings.maxIterations) return undefined;
  return ladderError(task.attempt) ?? { code: "max-iterations", limit: settings.maxIterations };
}

function stop(reason: StopReason): Decision {
  return { type: "stop", reason };
}
