import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type ObjectId, type TaskId, UsageError } from "@twokey/core";
import { describeRetry, required } from "@twokey/core/internal";
import { refusal } from "@twokey/verify/internal";
import { CheckoutPool, findProject, patchBetween, Store, Worktree } from "@twokey/workspace";
import { removePath } from "@twokey/workspace/internal";
import { land } from "./land.ts";

export interface WaveTask {
  id: TaskId;
  /** Changes a checkout of its own, in which `cwd` stands where the wave's does in the project. */
  work(cwd: string): Promise<void> | void;
  /** Whether the task's goal is met there. It is asked again after a merge with others' work. */
  check(cwd: string): Promise<boolean> | boolean;
}

export interface WaveResult {
  landed: TaskId[];
  refused: { task: TaskId; why: string }[];
  /** The work that landed, for `git apply` at the project's root. */
  patch: Buffer;
}

/** Forks a checkout for each task, runs them at once, and merges those whose checks hold. The project is only read. */
export async function runWave({ cwd, tasks }: { cwd: string; tasks: readonly WaveTask[] }): Promise<WaveResult> {
  if (new Set(tasks.map(({ id }) => id)).size < tasks.length)
    throw new UsageError("two tasks have the same id; rename one");
  const project = await findProject(cwd);
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-wave-")));
  try {
    const store = await Store.create(path.join(scratch, "store"));
    const { tree: base, ignoreRules } = await new Worktree(project, store).captureStart();
    const pool = new CheckoutPool({
      project,
      store,
      pool: path.join(scratch, "pool"),
      runId: randomUUID(),
      ignoreRules,
    });
    const open = async (holder: TaskId, tree: ObjectId) => {
      const checkout = await pool.open(holder, { base, tree, keep: [] });
      return { ...checkout, cwd: path.join(checkout.root, project.folder) };
    };
    const recheck = async (id: TaskId, tree: ObjectId) => {
      const holds = await required(tasks.find((task) => task.id === id)).check((await open(id, tree)).cwd);
      return holds ? undefined : refusal({ kind: "custom", command: id, against: "delivered" }, { code: "refused" });
    };

    const result: Omit<WaveResult, "patch"> = { landed: [], refused: [] };
    const forks = tasks.map(async ({ id, work }) => {
      const checkout = await open(id, base);
      await work(checkout.cwd);
      const tree = await checkout.snapshot();
      if (!(await recheck(id, tree))) return [{ id, base, tree }];
      result.refused.push({ task: id, why: "Its check fails on its own work." });
      return [];
    });
    await Promise.allSettled(forks);

    let [merged, queue] = [base, (await Promise.all(forks)).flat()];
    while (queue.length > 0) {
      const [first, ...rest] = queue.map((task) => ({ ...task, rivals: [...result.landed] }));
      const landing = await land({ store, merged, finished: [required(first), ...rest], recheck });
      const settled = landing.status === "landed" ? landing.tasks : [landing.task];
      if (landing.status === "refused")
        result.refused.push({ task: landing.task, why: describeRetry(landing.setback, String) });
      else [merged, result.landed] = [landing.tree, [...result.landed, ...settled]];
      queue = queue.filter(({ id }) => !settled.includes(id));
    }
    return { ...result, patch: await patchBetween(store, { from: base, to: merged }, { binary: true }) };
  } finally {
    await removePath(scratch);
  }
}
