import type { Settings } from "@twokey/core";
import { Courier } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import { refsOf } from "./protocol.ts";

export async function removeRefs({ worktree, state }: RunContext, remote: string): Promise<void> {
  const courier = new Courier(worktree.store, remote);
  await courier.reach();
  await courier.remove(await courier.refsUnder(refsOf({ runId: state.runId, id: "" }).all));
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
