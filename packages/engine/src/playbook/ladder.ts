import { type EventOf, firstNotGreen, type LadderResult, type ObjectId, type RungResult } from "@twokey/core";
import { readChange } from "@twokey/verify";
import { climb } from "../drive/checks.ts";
import type { RunContext, SealedTask } from "../drive/context.ts";
import { judgeBatch, preview } from "./batch.ts";

/** The ladder of a playbook's task: its script, its spawn folder, and then its checks unless they wait for children. */
export async function climbJob(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  signal: AbortSignal,
): Promise<Pick<EventOf<"ladder.finished">, "ladder" | "batch">> {
  const { task, bar } = sealed;
  const { parent, attempt, probes } = task;
  if (parent?.stage === "closing") return { ladder: await climb(run, sealed, tree, { signal }) };

  // A leaf has a batch to answer for only if it has spawned.
  const { rung, batch } = parent || !preview(run, task).isAccepted ? judgeBatch(run, task) : {};
  const first = [attempt?.script, rung].filter((one): one is RungResult => one !== undefined);
  const after = (rest: LadderResult): LadderResult => ({ ...rest, rungs: [...first, ...rest.rungs] });
  if (firstNotGreen({ rungs: first })) return { ladder: after({ rungs: [], protectedEdits: [], renamedTests: [] }) };
  if (!parent) return { ladder: after(await climb(run, sealed, tree, { signal })) };
  // Its probes need its checks, so they too wait for the closing.
  return { ladder: { ...after(await readChange(bar, tree)), replayed: probes.length }, batch };
}
