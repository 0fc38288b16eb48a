import { firstNotGreen, type ObjectId, type RungResult, type TaskId, type TaskState } from "@twokey/core";
import { readChange, scopeRung } from "@twokey/verify";
import { type Finished, land } from "@twokey/wave";
import { climb, scopeOf } from "../drive/checks.ts";
import type { RunContext } from "../drive/context.ts";
import { type Performer, required } from "../drive/performer.ts";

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
      ? firstNotGreen(await climb(run, await run.sealed(id), tree, { signal, isMerged: true }))
      : undefined;
  const landing = await land({ store: run.worktree.store, merged, finished: [required(first), ...rest], recheck });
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
  const inScope = await scopeRung({ bar, scope: scopeOf(run.state, task) }, tree);
  return firstNotGreen({ rungs: inScope }) ?? firstNotGreen(await readChange(bar, tree));
}
