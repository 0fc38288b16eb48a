import path from "node:path";
import type { ObjectId, Project, RunId } from "@twokey/core";
import { claimFreeRoom, freeRoom, freeRooms, roomsOf } from "../room/pool.ts";
import type { Store } from "../store/store.ts";
import { keptPaths } from "../worktree/snapshot.ts";
import { Desk } from "./desk.ts";
import { readLease } from "./lease.ts";
import { Source } from "./source.ts";

export interface PoolPlan {
  store: Store;
  project: Project;
  /** The folder that holds the project's checkouts. It may be the one that holds its rooms. */
  pool: string;
  runId: RunId;
  /** The record of what was ignored at Seal. */
  ignoreRules: ObjectId;
}

export interface WorkCheckout {
  root: string;
  /** The variables to override, so that nothing leads back to the user's folder. */
  env: Record<string, string>;
  /** `also` join it even when they are ignored. */
  snapshot(also?: readonly string[]): Promise<ObjectId>;
}

/** The checkouts in which a run's agents work. The caller holds the project's lock. */
export class CheckoutPool {
  readonly #folder: string;
  readonly #runId: RunId;
  readonly #source: Source;
  #claimed?: Desk[];

  constructor(plan: PoolPlan) {
    this.#folder = path.join(plan.pool, "work");
    this.#runId = plan.runId;
    this.#source = new Source(plan.store, plan.project, plan.ignoreRules);
  }

  /**
   * The holder's checkout, or else a free one, made to hold `tree`. One that the holder has open, and that held `tree`
   * when it was last opened or snapshotted, is not touched. Snapshots count the files of `base` as tracked.
   */
  async open(
    holder: string,
    { base, tree, keep }: { base: ObjectId; tree: ObjectId; keep: readonly string[] },
    signal?: AbortSignal,
  ): Promise<WorkCheckout> {
    signal?.throwIfAborted();
    const view = { base, keep: keptPaths(keep) };
    const desk = this.#heldBy(holder) ?? this.#freeFor(holder);
    await desk.open(holder, { ...view, tree }, signal);
    const snapshot = async (also: readonly string[] = []) => {
      const taken = await desk.snapshot(holder, { base, keep: [...view.keep, ...also] });
      if (taken === undefined) throw new Error(`the checkout of ${holder} is no longer open`);
      return taken;
    };
    return { root: desk.root, env: desk.environment(), snapshot };
  }

  /** After a crash: what the holder's checkout has now. Undefined if it has none, or it was never fully set out. */
  async salvage(holder: string, what: { base: ObjectId; keep: readonly string[] }): Promise<ObjectId | undefined> {
    return this.#heldBy(holder)?.snapshot(holder, { base: what.base, keep: keptPaths(what.keep) });
  }

  /** Frees the holder's checkout, if it has one, for the next holder of this run. */
  close(holder: string): void {
    this.#heldBy(holder)?.close();
  }

  /** Gives back every checkout of this run, also those that a killed process left. Only tracked files stay. */
  async release(): Promise<void> {
    const desks = this.#desks().splice(0);
    await Promise.all(desks.map((desk) => desk.vacate().then(() => freeRoom(desk.dir))));
  }

  #desks(): Desk[] {
    this.#claimed ??= roomsOf(this.#folder, (owner) => owner === this.#runId).map((dir) => this.#deskAt(dir));
    return this.#claimed;
  }

  #heldBy(holder: string): Desk | undefined {
    return this.#desks().find((desk) => desk.holder === holder);
  }

  /** An agent's sessions are kept by folder, so a holder that comes back gets its old one if that is free. */
  #freeFor(holder: string): Desk {
    const wasOwn = (dir: string) => {
      const lease = readLease(dir);
      return lease?.runId === this.#runId && lease.holder === holder;
    };
    const idle = this.#desks().filter((desk) => desk.holder === undefined);
    const reused =
      idle.find((desk) => wasOwn(desk.dir)) ?? (freeRooms(this.#folder).some(wasOwn) ? undefined : idle[0]);
    if (reused) return reused;
    const desk = this.#deskAt(claimFreeRoom(this.#folder, this.#runId, wasOwn));
    this.#desks().push(desk);
    return desk;
  }

  #deskAt(dir: string): Desk {
    return new Desk(this.#source, dir, this.#runId);
  }
}
