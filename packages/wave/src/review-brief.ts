import type { RunState, TaskState } from "@twokey/core";

const MOST_TASKS = 40;
const LONGEST_GOAL = 200;

/** Tells a task's reviewer what the rest of the plan does, so that it does not ask for that of this task. */
export function placeInPlan({ goal, tasks }: RunState, own: TaskState): string {
  // The goal of a spawned task holds words of the agent that spawned it.
  const others = tasks.filter(({ id, child, origin }) => child && !origin && id !== own.id);
  const rows = others.slice(0, MOST_TASKS).map(({ id, contract, phase }) => {
    const [line = ""] = contract.goal.split("\n", 1);
    return `- ${id} (${phase === "done" ? "done" : "to come"}): ${line.slice(0, LONGEST_GOAL)}`;
  });
  if (others.length > rows.length) rows.push(`- and ${others.length - rows.length} more`);
  const owns = own.scope?.owns.length ? ` It may change only ${own.scope.owns.join(", ")}.` : "";
  return [
    `Judge the task "${own.id}" by its own goal, above.${owns} What the other tasks are for is not missing from it, and the whole is reviewed again at the end. The whole plan is for:`,
    goal,
    rows.length > 0 && `The other tasks:\n\n${rows.join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
