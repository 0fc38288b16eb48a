import type { Settings } from "@twokey/core";
import { Courier } from "@twokey/workspace";
import type { RunContext } from "../drive/context.ts";
import { refsOf } from "./protocol.ts";

const ANSWER_MS = 10_000;

/** A run's refs in the remote. Git itself would wait for ever on one that is silent. */
export async function refsLeft({ worktree, state }: RunContext, remote: string): Promise<string[]> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`the git remote ${remote} does not answer`)), ANSWER_MS);
  });
  const refs = new Courier(worktree.store, remote).refsUnder(refsOf({ runId: state.runId, id: "" }).all);
  return Promise.race([silence, refs]).finally(() => clearTimeout(timer));
}

export async function removeRefs(run: RunContext, remote: string): Promise<void> {
  await new Courier(run.worktree.store, remote).remove(await refsLeft(run, remote));
}

/**
 * For a run that is about to go on under `settings`. If that is without its cluster, this cancels the steps that are away
 * and removes its refs. It never rejects, since a cluster that is down is the usual reason to leave.
 */
export async function leaveCluster(run: RunContext, settings: Settings): Promise<void> {
  const { away, settings: stored } = run.state;
  const { cluster } = stored;
  if (!cluster || settings.cluster) return;
  const cancel = async () => {
    const dispatcher = await run.host.dispatcher?.(cluster);
    await Promise.allSettled(away.map(({ order }) => dispatcher?.cancel(order)));
    await dispatcher?.close();
  };
  const warn = (err: unknown) => run.diagnostics.warn({ err }, "steps or refs were left in the cluster");
  await Promise.all([away.length > 0 && cancel().catch(warn), removeRefs(run, cluster.remote).catch(warn)]);
}
