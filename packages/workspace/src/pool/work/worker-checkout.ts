import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { RunId } from "@twokey/core/internal";
import type { Environment } from "../../environment.ts";
import { parentsOf, withinAny } from "../../git/path-list.ts";
import { LINK_MODE } from "../../store/store.ts";
import { takeSnapshot } from "../../worktree/snapshot.ts";
import { PooledCheckout } from "../pooled-checkout.ts";
import type { Slot } from "../slots.ts";
import type { Source } from "../source.ts";
import { dropSettings } from "../supplies.ts";
import { commitCarry, withCarry } from "./carry.ts";
import { overridesFor } from "./environment.ts";
import { type Lease, readLease, writeLease } from "./lease.ts";
import { movedBack, moveLinks } from "./moved-back.ts";
import type { Shared } from "./shared.ts";

export interface View {
  base: ObjectId;
  keep: readonly string[];
  shared: Promise<Shared>;
}

/** One checkout of the pool, used by one holder after another. */
export class WorkerCheckout {
  readonly checkout: PooledCheckout;
  readonly #source: Source;
  readonly #runId: RunId;
  /** Present while someone holds the checkout. */
  #lease?: Lease;
  /** Whether nothing has been handed the checkout since its last snapshot. */
  #isSnapshotted = false;
  #lastStep: Promise<unknown> = Promise.resolve();

  constructor(slot: Slot, source: Source, runId: RunId) {
    this.checkout = new PooledCheckout(slot, source);
    this.#source = source;
    this.#runId = runId;
    const lease = readLease(slot.dir);
    if (lease?.isOpen && lease.runId === runId) this.#lease = lease;
  }

  get holder(): string | undefined {
    return this.#lease?.holder;
  }

  environment(): Environment {
    const { root, relocation, trust } = this.checkout;
    return { ...overridesFor(root, relocation, process.env), ...trust };
  }

  /** Gives whether it had to be set out anew. */
  open(holder: string, what: View & { tree: ObjectId }, signal?: AbortSignal): Promise<boolean> {
    const { slot, root, folder, supplies } = this.checkout;
    const last = this.#lease ? undefined : readLease(slot.dir);
    // A run that has stopped finds what its worker built and installed, unless another has had the checkout since.
    const left = last?.runId === this.#runId && last.holder === holder ? last.contents : undefined;
    this.#lease ??= { version: 1, runId: this.#runId, holder, isOpen: true, contents: left };
    this.#isSnapshotted = false;
    const lease = this.#lease;
    return this.#inTurn(async () => {
      const isFresh = lease.contents?.tree !== what.tree || !fs.existsSync(root);
      if (isFresh) {
        this.#save(lease, undefined);
        this.#save(lease, await this.#setOut(what, signal));
      } else if (left) {
        this.#save(lease, left);
        await supplies.fillIn(await this.#suppliesFor(what), signal);
      }
      for (const entry of what.keep) folder.makeParents(entry);
      return isFresh;
    });
  }

  /** Undefined unless the checkout is the holder's and fully set out. */
  async snapshot(holder: string, { base, keep, shared }: View): Promise<ObjectId | undefined> {
    const lease = this.#lease;
    if (lease?.holder !== holder) return undefined;
    return this.#inTurn(async () => {
      const { root, folder, relocation, tracked } = this.checkout;
      if (!lease.contents || !fs.existsSync(root)) return undefined;
      const { links, carry } = lease.contents;
      const { rules, supplies: leaveOut } = await shared;
      const standIns = (files: readonly string[]) =>
        movedBack({ store: this.#source.store, folder, relocation }, links, files);
      await tracked.settle();
      const snapshot = await takeSnapshot({ index: tracked.index, base, rules, keep, leaveOut, standIns });
      this.#save(lease, { tree: snapshot, links, carry });
      this.#isSnapshotted = true;
      return carry ? withCarry(this.#source, root, carry, { base, snapshot }) : snapshot;
    });
  }

  close(): void {
    this.#end(undefined);
  }

  /** Gives the slot back. The dependencies stay in it, and the settings do not. */
  release(): Promise<void> {
    this.#end(this.#isSnapshotted ? this.#lease?.contents : undefined);
    return this.#inTurn(async () => {
      const { slot, root } = this.checkout;
      dropSettings(slot.dir, root);
      slot.free();
    });
  }

  async #setOut(what: View & { tree: ObjectId }, signal?: AbortSignal): Promise<Lease["contents"]> {
    const { base, tree, keep } = what;
    const { store } = this.#source;
    const { root, folder, relocation, tracked } = this.checkout;
    const [{ git, excludes, emptyFolders }, supplies, wanted, files] = await Promise.all([
      what.shared,
      this.#suppliesFor(what),
      store.listing(base),
      store.listing(tree),
    ]);
    await this.checkout.populate({ tree: base, supplies, history: git?.history }, signal);
    // What joins the snapshot must not have the checkout's path written into it.
    const [isSupplied, isKept] = [withinAny(supplies), withinAny(keep)];
    await this.checkout.supplies.copy([...keep.filter(isSupplied), ...supplies.filter(isKept)], signal);
    if ([...wanted.keys()].some(isSupplied)) await tracked.hold(base, supplies);

    // So that the agent's `git add` and `git clean` pass over what the user's would.
    if (git) fs.writeFileSync(path.join(root, ".git", "info", "exclude"), excludes);
    const carry = git && (await commitCarry(root, { ...git, wanted }));
    if (tree !== base) await tracked.hold(tree, supplies);
    for (const entry of emptyFolders) folder.makeParents(`${entry}_`);
    const links = [...files].flatMap(([file, { mode }]) => (mode === LINK_MODE ? file : []));
    return { tree, links: moveLinks(folder, relocation, links), carry };
  }

  /** Where a tree has a file of its own, the user's is not wanted. */
  async #suppliesFor({ base, tree, shared }: View & { tree: ObjectId }): Promise<string[]> {
    const listings = await Promise.all([base, tree].map((id) => this.#source.store.listing(id)));
    const isFile = (entry: string) => listings.some((files) => files.has(entry));
    return (await shared).supplies.filter((entry) => ![...parentsOf(entry), entry].some(isFile));
  }

  #end(contents: Lease["contents"]): void {
    if (this.#lease) writeLease(this.checkout.slot.dir, { ...this.#lease, isOpen: false, contents });
    this.#lease = undefined;
  }

  /** A lease that was closed while a step was under way must not come back to life. */
  #save(lease: Lease, contents: Lease["contents"]): void {
    lease.contents = contents;
    if (lease === this.#lease) writeLease(this.checkout.slot.dir, lease);
  }

  #inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.#lastStep.then(step, step);
    this.#lastStep = result;
    return result;
  }
}
