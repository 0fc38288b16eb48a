import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { RunId } from "@twokey/core/internal";
import { keptPaths } from "../../worktree/snapshot.ts";
import { claimSlot, freeSlots, reclaimSlots, trimPool } from "../slots.ts";
import type { Source } from "../source.ts";
import { readLease } from "./lease.ts";
import { readShared, type Shared } from "./shared.ts";
import { type View, WorkerCheckout } from "./worker-checkout.ts";

export interface PoolPlan extends Source {
  runId: RunId;
  /** The record of what was ignored at Seal. */
  ignoreRules: ObjectId;
}

export interface WorkCheckout {
  root: string;
  /** The variables to override, so that nothing leads back to the user's folder. */
  env: Record<string, string>;
  /** It has just been set out, and has the user's dependencies. */
  isFresh: boolean;
  /** `also` join it even when they are ignored. */
  snapshot(also?: readonly string[]): Promise<ObjectId>;
}

/** The checkouts in which a run's agents work. Only one process at a time may use those of one run. */
export class CheckoutPool {
  readonly #plan: PoolPlan;
  readonly #folder: string;
  #shared?: Promise<Shared>;
  #claimed?: WorkerCheckout[];

  constructor(plan: PoolPlan) {
    this.#plan = plan;
    this.#folder = path.join(plan.pool, "work");
  }

  /**
   * The holder's checkout, or else a free one, made to hold `tree`. One that held `tree` when this holder last opened
   * or snapshotted it is not touched. Snapshots count the files of `base` as tracked, and git there has it as HEAD.
   */
  async open(
    holder: string,
    { tree, ...what }: { base: ObjectId; tree: ObjectId; keep: readonly string[] },
    signal?: AbortSignal,
  ): Promise<WorkCheckout> {
    signal?.throwIfAborted();
    const view = this.#viewOf(what);
    const own = this.#heldBy(holder) ?? this.#freeFor(holder);
    const isFresh = await own.open(holder, { ...view, tree }, signal);
    const snapshot = async (also: readonly string[] = []) => {
      const taken = await own.snapshot(holder, { ...view, keep: [...view.keep, ...also] });
      if (taken === undefined) throw new Error(`the checkout of ${holder} is no longer open`);
      return taken;
    };
    return { root: own.checkout.root, env: own.environment(), isFresh, snapshot };
  }

  /** After a crash: what the holder's checkout has now. Undefined if it has none, or it was never fully set out. */
  async salvage(holder: string, what: { base: ObjectId; keep: readonly string[] }): Promise<ObjectId | undefined> {
    return this.#heldBy(holder)?.snapshot(holder, this.#viewOf(what));
  }

  /** Frees the holder's checkout, if it has one, for the next holder of this run. */
  close(holder: string): void {
    this.#heldBy(holder)?.close();
  }

  /** Keeps the open checkouts for a later process of this run, whatever is released. Gives their roots. */
  reserveOpen(): string[] {
    const open = this.#checkouts().filter(({ holder }) => holder !== undefined);
    this.#claimed = this.#checkouts().filter((one) => !open.includes(one));
    for (const { checkout } of open) checkout.slot.reserve();
    return open.map(({ checkout }) => checkout.root);
  }

  /** Gives back every checkout of this run, also those that a killed process left. */
  async release(): Promise<void> {
    await Promise.all(
      this.#checkouts()
        .splice(0)
        .map((one) => one.release()),
    );
    await trimPool(this.#folder, this.#plan.onProgress);
  }

  #viewOf({ base, keep }: { base: ObjectId; keep: readonly string[] }): View {
    const kept = keptPaths(keep);
    this.#shared ??= readShared(this.#plan, this.#plan.ignoreRules, base);
    // Whoever needs it meets its failure.
    this.#shared.catch(() => undefined);
    return { base, keep: kept, shared: this.#shared };
  }

  #checkouts(): WorkerCheckout[] {
    const { runId } = this.#plan;
    this.#claimed ??= reclaimSlots(this.#folder, (owner) => owner === runId).map(
      (slot) => new WorkerCheckout(slot, this.#plan, runId),
    );
    return this.#claimed;
  }

  #heldBy(holder: string): WorkerCheckout | undefined {
    return this.#checkouts().find((one) => one.holder === holder);
  }

  /** An agent's sessions are kept by folder, so a holder that comes back gets its old one if that is free. */
  #freeFor(holder: string): WorkerCheckout {
    const { runId } = this.#plan;
    const wasOwn = (dir: string) => {
      const lease = readLease(dir);
      return lease?.runId === runId && lease.holder === holder;
    };
    const idle = this.#checkouts().filter((one) => one.holder === undefined);
    const reused =
      idle.find((one) => wasOwn(one.checkout.slot.dir)) ?? (freeSlots(this.#folder).some(wasOwn) ? undefined : idle[0]);
    if (reused) return reused;
    const claimed = new WorkerCheckout(
      claimSlot(this.#folder, { owner: runId, isPreferred: wasOwn }),
      this.#plan,
      runId,
    );
    this.#checkouts().push(claimed);
    return claimed;
  }
}
