import type { EventOf, LadderResult, ObjectId, RungResult } from "@twokey/core";
import { firstNotGreen } from "@twokey/core/internal";
import type { RunContext } from "../context/context.ts";
import type { SealedTask } from "../context/ports.ts";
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
  if (parent?.stage === "closing") return { ladder: await run.ports.checks.ladder(sealed, tree, { signal }) };

  // A leaf has a batch to answer for only if it has spawned.
  const { rung, batch } = parent || !preview(run, task).isAccepted ? judgeBatch(run, task) : {};
  const first = [attempt?.script, rung].filter((one): one is RungResult => one !== undefined);
  const after = (rest: LadderResult): LadderResult => ({ ...rest, rungs: [...first, ...rest.rungs] });
  if (firstNotGreen({ rungs: first })) return { ladder: after({ rungs: [], protectedEdits: [], renamedTests: [] }) };
  if (!parent) return { ladder: after(await run.ports.checks.ladder(sealed, tree, { signal })) };
  // Its probes need its checks, so they too wait for the closing.
  return { ladder: { ...after(await run.ports.checks.readChange(bar, tree)), replayed: probes.length }, batch };
}
