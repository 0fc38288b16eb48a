import { firstNotGreen, type ObjectId, type TaskId } from "@twokey/core";
import { type Finished, land } from "@twokey/wave";
import { climb } from "../drive/checks.ts";
import { type Performer, required } from "../drive/performer.ts";

export const landTasks: Performer<"land"> = async (run, { tasks }, signal) => {
  const { tree: merged, landings } = required(run.state.merge);
  const [first, ...rest] = tasks.map((id): Finished => {
    const { child, attempt } = run.task(id);
    const since = landings.slice(child?.landedBefore).map(({ task }) => task);
    const rivals = since.filter((other) => run.task(other).phase === "done");
    return { id, base: required(child?.fork).tree, tree: required(attempt).tree, rivals };
  });
  const recheck = async (id: TaskId, tree: ObjectId) =>
    firstNotGreen(await climb(run, await run.sealed(id), tree, { signal, isMerged: true }));
  const landing = await land({ store: run.worktree.store, merged, finished: [required(first), ...rest], recheck });
  if (landing.status === "landed")
    return { type: "merge.landed", tasks: landing.tasks, tree: landing.tree, rechecked: landing.rechecked };

  const { task, setback } = landing;
  const rung = setback.code === "red-after-merge" ? setback.rung : undefined;
  // No change to the work would put that right.
  if (rung?.fault?.code === "machine-changed")
    return { type: "task.failed", task, reason: { code: "unevaluable", command: rung.command, fault: rung.fault } };
  return { type: "task.returned", task, setback };
};
