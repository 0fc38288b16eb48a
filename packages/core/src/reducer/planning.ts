import type { EventOf, PlanEvent } from "../schema/events.ts";
import { MAIN_TASK } from "../schema/ids.ts";
import type { Plan } from "../schema/plan.ts";
import { chooseAgent } from "../state/agent-health.ts";
import { book } from "../state/calls.ts";
import type { Decision } from "../state/commands.ts";
import { NO_STREAK, type Planning, type RunState, type TaskState } from "../state/state.ts";
import { brokenAgent } from "../state/stuck.ts";
import { newChild } from "./task-reducer.ts";

// How a plan gets to its Seal:  planning -> sealing -> sealed.  One that a person gave starts at sealing.

const MOST_DRAFTS = 3;

export function newPlanning(plan?: Plan): Planning {
  return { phase: plan ? "sealing" : "planning", plan, hasPlanner: !plan, refusals: [], failures: [], feedback: [] };
}

/** Returns undefined for an event that cannot happen now. Acceptance is frozen first, so that no plan can shape it. */
export function applyToPlan(run: RunState, main: TaskState, event: PlanEvent): RunState | undefined {
  const { planning } = run;
  if (!main.seal || planning?.phase !== (event.type === "plan.written" ? "planning" : "sealing")) return undefined;
  switch (event.type) {
    case "plan.written": {
      const tasks = run.tasks.map((task) => (task === main ? { ...main, openCalls: [] } : task));
      const gotThrough = event.draft.status === "drafted" || event.draft.status === "refused";
      return book({ ...run, tasks, planning: afterDraft(planning, event) }, event, "planner", event.draft, gotThrough);
    }
    case "plan.returned": {
      const feedback = [...planning.feedback, event.feedback];
      return planning.hasPlanner ? { ...run, planning: { ...planning, phase: "planning", feedback } } : undefined;
    }
    case "plan.edited":
      // A plan file cannot say all that these hold.
      return planning.plan?.playbook || planning.plan?.wave
        ? undefined
        : { ...run, planning: { ...planning, plan: event.plan } };
    case "plan.sealed":
      return afterSeal(run, main, planning, event);
  }
}

export function decidePlan(run: RunState, { refusals, failures }: Planning): Decision {
  const broken = brokenAgent(run, "planner", failures);
  if (broken) return { type: "stop", reason: broken };
  const detail = refusals[MOST_DRAFTS - 1];
  if (detail !== undefined) return { type: "stop", reason: { code: "plan-unsound", detail } };
  return { type: "plan", ...chooseAgent(run, "planner") };
}

/** A change of mode may call for a plan, or do without one that is not sealed yet. */
export function resumePlanning({ planning, settings }: RunState): Planning | undefined {
  if (planning?.phase === "sealed") return planning;
  if ((settings.mode ?? "single") === "single") return undefined;
  return planning ? { ...planning, refusals: planning.refusals.slice(-1), failures: [] } : newPlanning();
}

function afterDraft(before: Planning, { draft, session }: EventOf<"plan.written">): Planning {
  const planning = { ...before, session: draft.status === "crashed" ? undefined : (session ?? before.session) };
  if (draft.status === "drafted")
    return { ...planning, phase: "sealing", plan: draft.plan, refusals: [], failures: [] };
  if (draft.status === "refused") return { ...planning, refusals: [...planning.refusals, draft.detail], failures: [] };
  return draft.status === "limited" ? planning : { ...planning, failures: [...planning.failures, draft] };
}

function afterSeal(
  run: RunState,
  main: TaskState,
  planning: Planning,
  { planHash, tree, tasks }: EventOf<"plan.sealed">,
): RunState | undefined {
  const ids = (list: readonly { id: string }[] = []) => list.map(({ id }) => id).join(" ");
  if (ids(tasks) !== ids(planning.plan?.tasks) || ids(run.tasks) !== MAIN_TASK) return undefined;
  // After a change of mode, the main task's work is in the tree that the plan starts from, and acceptance judges it.
  const phase = main.attempt ? "running" : "sealed";
  const acceptance: TaskState = main.attempt
    ? { ...main, phase: "deciding", attempt: undefined, ballot: undefined, streak: NO_STREAK }
    : main;
  return {
    ...run,
    planning: { ...planning, phase: "sealed", planHash },
    merge: { origin: tree, tree, folder: tree, isStale: false, applied: 0, phase, landings: [] },
    tasks: [...tasks.map(newChild), acceptance],
  };
}
