import type { Fault } from "../fault.ts";
import type { JobTask } from "../task/task.ts";

export interface Limits {
  min?: number;
  /** 0 for a task that may have no children. */
  max?: number;
  /** How many more tasks the run may have. */
  tasksLeft?: number;
  /** How many more levels of children there may be. */
  depthLeft?: number;
  idLength?: number;
}

const MOST_CHILDREN = 20_000;

/** `total` is all the children that the parent would have, and `added` how many more than now. */
export function faultsInCount(
  total: number,
  added: number,
  { min = 0, max = MOST_CHILDREN, tasksLeft = Infinity }: Limits,
): Fault[] {
  const count = (message: string, fix: string) => [
    { code: "spawner-row-count", message: `there are ${total} children, and ${message}`, fix },
  ];
  if (total > 0 && max === 0)
    return [
      {
        code: "leaf-spawned",
        message: "this task may not have children",
        fix: "delete what is in the spawn folder, and do the work in the task itself",
      },
    ];
  if (total > max) return count(`the most allowed is ${max}`, `delete ${total - max} of the folders`);
  if (total < min) return count(`the fewest allowed is ${min}`, `write ${min - total} more <id>/spawn.yml`);
  if (added <= Math.max(tasksLeft, 0)) return [];
  return [
    {
      code: "too-many-tasks",
      message: `it adds ${added} tasks, and the run has room for ${tasksLeft}`,
      fix: "ask for fewer, larger tasks",
    },
  ];
}

export function faultInDepth({ job }: JobTask, { depthLeft = Infinity }: Limits): Fault | undefined {
  if (depthLeft > (job.children ? 1 : 0)) return undefined;
  const [message, fix] =
    depthLeft > 0
      ? [
          `its template is a ${job.mode}, whose children would be nested too deeply`,
          "name a template that does the work itself",
        ]
      : ["it would be nested too deeply", "delete its folder, and do the work in this task"];
  return { code: "too-deep", message, fix };
}
