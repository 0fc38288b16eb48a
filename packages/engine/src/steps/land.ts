import type { ObjectId, RungResult, TaskId, TaskState } from "@twokey/core";
import { firstNotGreen, required, scopeOf } from "@twokey/core/internal";
import { judgeScope } from "@twokey/verify/internal";
import type { Finished } from "@twokey/wave";
import { landWith } from "@twokey/wave/internal";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";

export const landTasks: Performer<"land"> = async (run, { tasks }, signal) => {
  for (const task of tasks) {
    const rung = await faultOfForeign(run, task);
    if (rung) return { type: "task.returned", task, setback: { code: "red-after-merge", rung } };
  }
  const { tree: merged, landings } = required(run.state.merge);
  const [first, ...rest] = tasks.map((id): Finished => {
    const { child, attempt, machine } = run.task(id);
    const since = landings.slice(child?.landedBefore).map(({ task }) => task);
    const rivals = since.filter((other) => run.task(other).phase === "done" && hasChecks(run.task(other)));
    return {
      id,
      base: required(child?.fork).tree,
      tree: required(attempt).tree,
      rivals,
      isForeign: machine !== undefined,
    };
  });
  const recheck = async (id: TaskId, tree: ObjectId) =>
    hasChecks(run.task(id))
      ? firstNotGreen(await run.ports.checks.ladder(await run.sealed(id), tree, { signal, isMerged: true }))
      : undefined;
  const landing = await landWith(run.trees.merge, { merged, finished: [required(first), ...rest], recheck });
  if (landing.status === "landed") {
    const rechecked = landing.rechecked.filter((id) => hasChecks(run.task(id)));
    return { type: "merge.landed", tasks: landing.tasks, tree: landing.tree, rechecked };
  }

  const { task, setback } = landing;
  const rung = setback.code === "red-after-merge" ? setback.rung : undefined;
  // No change to the work would put that right.
  if (rung?.fault?.code === "machine-changed")
    return { type: "task.failed", task, reason: { code: "unevaluable", command: rung.command, fault: rung.fault } };
  return { type: "task.returned", task, setback };
};

/** A spawner's own checks wait for its closing, which it skips if it has none. */
function hasChecks({ parent, baseline }: TaskState): boolean {
  return parent?.stage !== "body" && baseline !== undefined;
}

/** The rungs that a merged tree is spared, for work that only another machine has held to them. */
async function faultOfForeign(run: RunContext, id: TaskId): Promise<RungResult | undefined> {
  if (run.task(id).machine === undefined) return undefined;
  const { task, bar } = await run.sealed(id);
  const { tree } = required(task.attempt);
  const inScope = await judgeScope({ bar, scope: scopeOf(run.state, task) }, tree);
  return firstNotGreen({ rungs: inScope }) ?? firstNotGreen(await run.ports.checks.readChange(bar, tree));
}
