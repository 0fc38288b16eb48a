import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { removePath } from "../copy.ts";
import type { Environment } from "../environment.ts";
import type { Folder } from "../folder.ts";
import type { History } from "./history.ts";
import { Relocation } from "./relocation.ts";
import type { Slot } from "./slots.ts";
import type { Source } from "./source.ts";
import { Supplies } from "./supplies.ts";
import { linkSiblings, miseTrust } from "./surroundings.ts";
import { TrackedFiles } from "./tracked-files.ts";

interface Contents {
  tree: ObjectId;
  /** The ignored paths to take from the user's folder. */
  supplies: readonly string[];
  /** What else stays from the last use. */
  caches?: readonly string[];
  history?: History;
}

/** A copy of the project in one slot of a pool. Clean rooms and workers' checkouts are both built on it. */
export class PooledCheckout {
  readonly slot: Slot;
  readonly root: string;
  readonly folder: Folder;
  readonly relocation: Relocation;
  readonly tracked: TrackedFiles;
  readonly supplies: Supplies;
  readonly #source: Source;
  #trust?: Environment;

  constructor(slot: Slot, source: Source) {
    const { store, project } = source;
    this.slot = slot;
    this.#source = source;
    this.root = this.file("checkout", path.basename(project.root));
    this.relocation = new Relocation(project.root, this.root);
    this.tracked = new TrackedFiles(store, this.root, this.file("index"));
    this.folder = this.tracked.index.folder;
    this.supplies = new Supplies({ from: project.root, to: this.root, dir: slot.dir }, this.relocation);
  }

  /** The variables with which tools trust the checkout as they trust the project. */
  get trust(): Environment {
    this.#trust ??= miseTrust(this.#source.origin ?? this.#source.project.root, this.root);
    return this.#trust;
  }

  /** A path in the slot, beside the checkout. */
  file(...parts: string[]): string {
    return path.join(this.slot.dir, ...parts);
  }

  /** Leaves nothing of the last use but `caches`. Returns the supplies that cannot be read. */
  async populate({ tree, supplies, caches = [], history }: Contents, signal?: AbortSignal): Promise<string[]> {
    const { project, origin = project.root, onProgress } = this.#source;
    signal?.throwIfAborted();
    onProgress?.("Checking out the project");
    await Promise.all([this.tracked.hold(tree, [...supplies, ...caches]), history?.prepare()]);
    await removePath(path.join(this.root, ".git"));
    await history?.lendTo(this.root);
    await linkSiblings(origin, this.root);
    const unreadable = await this.supplies.sync(supplies, { signal, onProgress });
    signal?.throwIfAborted();
    return unreadable;
  }
}
