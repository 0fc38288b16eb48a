import { approvalReason, askArbiter, needsPerson } from "./arbitration.ts";
import { decideMail, tasksWithWork } from "./board.ts";
import { exhaustedBudget } from "./budget.ts";
import type { Decision } from "./commands.ts";
import { decideDraft } from "./drafting.ts";
import { seenBy } from "./executor.ts";
import { decideFinish, owesSync } from "./folder.ts";
import { hasBothKeys } from "./keys.ts";
import { askPanel, isBarInDoubt } from "./panel.ts";
import { decideHalting } from "./parent.ts";
import { hasWorkForOwners } from "./reopening.ts";
import { decideRound } from "./round.ts";
import { decideScript, isScripted } from "./script.ts";
import { openProposals } from "./settle.ts";
import { chooseAgent } from "./standing.ts";
import type { RunState, TaskState } from "./state.ts";
import type { StopReason } from "./stop-reason.ts";
import { baselineFault, brokenAgent, detectStuck, ladderError } from "./stuck.ts";

const RED_STOPS: readonly StopReason["code"][] = ["max-iterations", "no-diff", "repeated-failure", "oscillation"];

/** All that is owed to a task: nothing while its worker runs, and several things at once under best-of-N. */
export function decisionsFor(run: RunState, task: TaskState): Decision[] {
  const seen = seenBy(run, task);
  if (task.round) return decideRound(seen, task, task.round);
  const decision = decide(seen, task);
  return decision ? [decision] : [];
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
  const { attempt } = task;
  const waiting = decideMail(run, task);
  if (waiting) return waiting;
  const hasMail = task.mail.owes !== undefined || (!task.child && tasksWithWork(run.board).has(task.id));
  const hasNote = !task.child && run.notesRead < run.notes.length;
  const owesTurn = hasMail || hasNote;
  // A person's word must not fail work that would have been DONE without it.
  const isOwedByOperator = task.mail.owes === "answered" || (hasNote && hasBothKeys(task));
  const isForOwners = !task.child && !task.mail.owes && hasWorkForOwners(run, task);
  if (attempt && hasBothKeys(task) && !owesTurn && !isForOwners) return decideFinish(run, task, attempt);

  const spent = exhaustedBudget(run);
  const arbitration = owesTurn ? undefined : askArbiter(run, task);
  if (arbitration) return spent ? stop(spent) : arbitration;
  if (!owesTurn && needsPerson(task)) return askPerson(run, task);

  if (isScripted(task)) {
    const fault = baselineFault(task);
    return fault ? stop(fault) : decideScript(run, task);
  }

  if (attempt?.ruling?.isSound === false)
    return stop({ code: "contract-unsound", findings: attempt.ruling.findings, objections: [] });

  // A worker that has news to read is not stuck.
  const stuck = owesTurn ? brokenAgent(run, "worker", task.streak.failedTurns) : detectStuck(run, task.streak);
  const reason =
    spent ??
    baselineFault(task, run.planning?.plan) ??
    stuck ??
    (isOwedByOperator ? undefined : outOfIterations(run, task));
  if (reason && RED_STOPS.includes(reason.code) && openProposals(attempt?.ladder).length > 0)
    return askPerson(run, task);
  // An adjudicator that gives no answer leaves the bar standing, and the run stops as it would have.
  const adjudication = reason && isBarInDoubt(task, reason) ? askPanel(run, task) : undefined;
  if (adjudication?.type === "review") return adjudication;
  if (reason) return stop(reason);
  if (isForOwners) return { type: "return-to-owners" };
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
