import type { Contract } from "../schema/contract.ts";
import type { EventOf } from "../schema/events.ts";
import type { Objection } from "../schema/objection.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import { chooseAgent } from "../state/agent-health.ts";
import type { Decision } from "../state/commands.ts";
import type { Drafting, RunState, TaskPhase, TaskState } from "../state/state.ts";
import { brokenAgent } from "../state/stuck.ts";

// How a contract gets to Seal:
//   drafting -> trying -> criticising -> solving -> sealing
// An objection sends an author's draft back to drafting. To a person's own contract it is only a warning at Seal.

export type DraftEvent = EventOf<"draft.written" | "draft.tried" | "draft.solved" | "draft.returned" | "draft.edited">;

const MOST_DRAFTS = 3;
const BEFORE_SEAL: readonly TaskPhase[] = ["drafting", "trying", "criticising", "solving", "sealing"];

export function isBeforeSeal({ phase }: TaskState): boolean {
  return BEFORE_SEAL.includes(phase);
}

export function applyToDraft(task: TaskState, event: DraftEvent): TaskState | undefined {
  const { drafting } = task;
  switch (event.type) {
    case "draft.written": {
      const { draft } = event;
      const session = draft.status === "crashed" ? undefined : (event.session ?? drafting.session);
      const called = revise(task, { session });
      if (draft.status === "drafted") return withDraft(revise(called, { isAuthors: true }), draft.contract);
      if (draft.status === "refused") return sendBack(called, draft.objections);
      return draft.status === "limited" ? called : revise(called, { failures: [...drafting.failures, draft] });
    }
    case "draft.tried":
      return afterCheck(
        revise(task, { tree: event.tree, red: event.red }),
        event.objections,
        task.contract.adversarial ? "criticising" : "sealing",
      );
    case "draft.solved": {
      const { turn } = event;
      if (turn.status === "limited") return task;
      if (event.objections) return afterCheck(task, event.objections, "sealing");
      return turn.status === "completed" || turn.status === "blocked"
        ? undefined
        : revise(task, { failures: [...drafting.failures, turn] });
    }
    case "draft.returned":
      if (!task.generate) return undefined;
      return { ...revise(task, { feedback: [...drafting.feedback, event.feedback], refusals: 0 }), phase: "drafting" };
    case "draft.edited":
      return withDraft(
        revise(task, { isAuthors: false, seed: { ...drafting.seed, goal: event.contract.goal } }),
        event.contract,
      );
  }
}

export function afterCheck(task: TaskState, objections: readonly Objection[], next: TaskPhase): TaskState {
  if (objections.length > 0 && task.drafting.isAuthors) return sendBack(task, objections);
  return { ...revise(task, { objections: [...task.drafting.objections, ...objections], failures: [] }), phase: next };
}

export function decideDraft(run: RunState, task: TaskState): Decision {
  const { phase, drafting } = task;
  const stop = (reason: StopReason): Decision => ({ type: "stop", reason });
  const unsound = stop({ code: "contract-unsound", findings: [], objections: [...drafting.objections] });
  if (phase === "trying") return { type: "try-draft" };
  if (phase === "sealing") return isSuccessorGreen(run, task) ? unsound : { type: "seal" };
  const role = phase === "drafting" ? "author" : "reference";
  const broken = brokenAgent(run, role, drafting.failures);
  if (broken) return stop(broken);
  if (role === "reference") return { type: "solve", ...chooseAgent(run, role) };
  return drafting.refusals >= MOST_DRAFTS ? unsound : { type: "draft", ...chooseAgent(run, role) };
}

/** Whoever wrote it, a successor's bar that the original tree passes would pass any work. */
function isSuccessorGreen({ ancestry }: RunState, { drafting, child }: TaskState): boolean {
  return ancestry !== undefined && !child && drafting.objections.some(({ code }) => code === "already-green");
}

function withDraft(task: TaskState, contract: Contract): TaskState | undefined {
  if (contract.checks.length === 0) return undefined;
  return {
    ...revise(task, { objections: [], failures: [], tree: undefined, red: undefined }),
    contract,
    phase: "trying",
    ballot: undefined,
  };
}

function sendBack(task: TaskState, objections: readonly Objection[]): TaskState {
  return { ...revise(task, { objections, failures: [], refusals: task.drafting.refusals + 1 }), phase: "drafting" };
}

function revise(task: TaskState, change: Partial<Drafting>): TaskState {
  return { ...task, drafting: { ...task.drafting, ...change } };
}
