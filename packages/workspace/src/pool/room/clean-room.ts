import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { RunId, Start } from "@twokey/core/internal";
import type { Environment } from "../../environment.ts";
import { pathBytes, withinAny } from "../../git/path-list.ts";
import { type IgnoredKind, ignoredKinds } from "../../ignored-kinds.ts";
import { LINK_MODE, type TreeChange, type TreeEntry } from "../../store/store.ts";
import { IgnoreRules } from "../../worktree/ignore-rules.ts";
import { chooseSupplies } from "../choose-supplies.ts";
import { History } from "../history.ts";
import { PooledCheckout } from "../pooled-checkout.ts";
import { isWithin, type Relocation } from "../relocation.ts";
import { claimSlot, reclaimSlots } from "../slots.ts";
import type { Source } from "../source.ts";
import { keepOnlyObjects } from "./cmake-folder.ts";
import { setOutHome } from "./home.ts";
import { Inventory, inventoryFile } from "./inventory.ts";
import { Overlay } from "./overlay.ts";
import { readingCopy } from "./reading-copy.ts";
import { release, slotOwner, vacate } from "./release.ts";
import { type Traits, traitsOf } from "./traits.ts";
import { Visits } from "./visits.ts";

/** Variables that name a part of the home folder that the room has its own version of. */
const HOME_VARIABLES = /^(?:HOME|XDG_CONFIG_HOME|CARGO_HOME|npm_config_userconfig)$/i;

export interface RoomPlan extends Source {
  runId: RunId;
  /** Tells apart the further rooms of a run. `releaseSlots` gives them all back. */
  slot?: number;
  start: Start;
  /** The start tree's files. */
  files: ReadonlyMap<string, TreeEntry>;
  /** Paths that the project's build is known to write, whatever they are called. */
  declaredOutput: readonly string[];
  /** Build folders of CMake, whose object files are kept from one tree to the next. */
  cmakeFolders?: readonly string[];
  /** Files of the start tree in which the project's own path may be written, such as check scripts. */
  scripts: readonly string[];
  /** No worker is in the user's folder, so its ignored files can be read again at any time. */
  isFolderSafe?: boolean;
  /** Where the home folder's settings are kept as the run first saw them, for each room that is populated later. */
  frozenHome?: string;
}

/** Where checks run: a checkout outside the user's folder that holds a snapshot and the ignored files of Seal. */
export class CleanRoom {
  readonly root: string;
  readonly relocation: Relocation;
  readonly #checkout: PooledCheckout;
  readonly #visits: Visits;
  readonly #inventory: Inventory;
  readonly #overlay: Overlay;
  #plan: RoomPlan;
  #traits: Traits;
  #held?: { tree: ObjectId; changes: readonly TreeChange[] };

  /** Opens the run's room. A new one must be populated before use. */
  constructor(plan: RoomPlan) {
    this.#plan = plan;
    const owner = ownerOf(plan);
    const onHandOver = (dir: string) => fs.rmSync(inventoryFile(dir), { force: true });
    const slot = reclaimSlots(plan.pool, (name) => name === owner)[0] ?? claimSlot(plan.pool, { owner, onHandOver });
    this.#checkout = new PooledCheckout(slot, plan);
    this.root = this.#checkout.root;
    this.relocation = this.#checkout.relocation;
    this.#visits = new Visits(this.#own("visits"));
    this.#inventory = new Inventory(this.root, slot.dir);
    this.#overlay = new Overlay(this.root, slot.dir);
    this.#traits = traitsOf(plan.files);
  }

  /** Makes the room serve another task's bar of the same run. Its ignored files stay as they are. */
  refit({
    start,
    files,
    declaredOutput,
    scripts,
  }: Pick<RoomPlan, "start" | "files" | "declaredOutput" | "scripts">): void {
    this.#plan = { ...this.#plan, start, files, declaredOutput, scripts };
    this.#traits = traitsOf(files);
  }

  get isPopulated(): boolean {
    return this.#inventory.contents !== undefined;
  }

  /** What a sandbox needs to know: the room's folders beside its checkout, and the dependencies inside that. */
  get parts(): { home: string; caches: string; layers: string; dependencies: string[] } {
    const kindOf = this.#kinds(this.root);
    const dependencies = this.#inventory.paths
      .filter((entry) => kindOf(path.join(entry, "/")) === "dependency")
      .map((entry) => path.resolve(this.root, entry));
    return { home: this.#own("home"), caches: this.#own("cache"), layers: this.#own("layers"), dependencies };
  }

  get installedFor(): string | undefined {
    return this.#inventory.contents?.installedFor;
  }

  /**
   * Fills the room from the user's folder, and returns the ignored paths that had to be left out. Once a worker
   * has been in that folder its ignored files are no longer those of Seal, so pass `trustIgnored: false`.
   */
  async furnish({ trustIgnored, signal }: { trustIgnored: boolean; signal?: AbortSignal }): Promise<string[]> {
    const { store, project, start, isFolderSafe, frozenHome } = this.#plan;
    await this.#inventory.clear();
    await vacate(this.#checkout);
    const rules = await store.getRecord(start.ignoreRules, IgnoreRules);
    const kindOf = this.#kinds(project.root);
    const present = trustIgnored || isFolderSafe ? (this.#plan.present ?? rules.present) : [];
    const { wanted, tooLarge } = await chooseSupplies({ store, project, present, kindOf, allowOutput: false });
    const history = project.isRepository ? new History(store, project.root, "checks") : undefined;
    const contents = { tree: start.tree, supplies: wanted, caches: this.#caches(), history };
    const unreadable = await this.#checkout.populate(contents, signal);
    setOutHome(this.#own("home"), frozenHome);

    fs.writeFileSync(this.#own("stamp"), "");
    this.#visits.clear();
    const emptyFolders = rules.emptyFolders.filter((folder) => kindOf(folder) === "setting");
    await this.#inventory.open({ cloned: wanted, emptyFolders });
    return [...tooLarge, ...unreadable];
  }

  /** Makes the room hold `tree`, with every trace of earlier checks and builds removed. */
  async hold(tree: ObjectId, changes: readonly TreeChange[]): Promise<void> {
    const covering = this.#amongIgnored(changes);
    this.#overlay.makeWay(covering);
    await this.#checkout.tracked.hold(tree, this.#kept());
    for (const folder of this.#plan.cmakeFolders ?? []) keepOnlyObjects(this.#checkout.folder, folder);
    await this.#overlay.restore(covering);
    this.#held = { tree, changes };
    for (const folder of this.#inventory.contents?.emptyFolders ?? []) {
      const isInTheWay = changes.some((change) => change.after && folder.startsWith(`${change.path}/`));
      if (!isInTheWay) fs.mkdirSync(pathBytes(path.join(this.root, folder)), { recursive: true });
    }
    const written = changes.filter(({ after }) => after);
    const files = new Set([...this.#traits.links, ...this.#plan.scripts, ...written.map((change) => change.path)]);
    for (const { path: file, after } of changes) if (!after) files.delete(file);
    for (const file of files) this.relocation.file(file);
    // What a new link finds outside the project is not part of the work that is delivered.
    for (const { path: link, after } of written) {
      if (after?.mode === LINK_MODE && this.relocation.escapes(link)) fs.rmSync(path.join(this.root, link));
    }
  }

  /** Makes a second checkout hold `tree`, with no ignored file and nothing that has one of these names. Returns its root. */
  readingCopy(tree: ObjectId, without: readonly string[]): Promise<string> {
    return readingCopy(this.#plan, this.#own("reading"), tree, without);
  }

  /** What has appeared in the room since it was last made to hold a tree. */
  newPaths(): Promise<string[]> {
    return this.#checkout.tracked.added(this.#kept());
  }

  /** Runs work that may write to the room's dependencies. */
  visit<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#visits.during(work);
  }

  /** The files among the room's ignored ones that something wrote to outside every visit. */
  foreignWrites(): Promise<string[]> {
    const paths = this.#inventory.paths.map((entry) => path.join(this.root, entry));
    const isTracked = withinAny(this.#overlay.files.map((entry) => path.join(this.root, entry)));
    return this.#visits.foreignWrites(paths, this.#own("stamp"), isTracked);
  }

  /** Puts the ignored files back as the user has them, so that no install builds on an earlier attempt's. */
  async beginInstall(signal?: AbortSignal): Promise<void> {
    const covering = this.#overlay.files.length > 0 ? this.#held : undefined;
    await this.#overlay.lift();
    await this.#inventory.beginInstall();
    const { isFolderSafe, onProgress } = this.#plan;
    if (isFolderSafe) await this.#checkout.supplies.sync(this.#inventory.paths, { signal, onProgress });
    else await this.#inventory.restorePristine(signal);
    if (covering) await this.hold(covering.tree, covering.changes);
  }

  /** Keeps what setup added, except for build output. Returns whether it made any. */
  async finishInstall(installedFor: string): Promise<{ madeOutput: boolean }> {
    return this.#inventory.finishInstall(installedFor, await this.newPaths(), this.#kinds(this.root));
  }

  /** `env` with the project, the home folder and shared build caches all pointing into the room. */
  environment(env: Environment): Environment {
    const [home, mirror] = [os.homedir(), this.#own("home")];
    const moved = Object.entries(env).map(([name, value]) => {
      const isInHome = HOME_VARIABLES.test(name) && isWithin(home, value);
      return [name, isInHome ? path.join(mirror, path.relative(home, value)) : this.relocation.text(value)] as const;
    });
    return {
      ...Object.fromEntries(moved),
      ...this.#checkout.trust,
      HOME: mirror,
      GIT_CEILING_DIRECTORIES: path.dirname(this.root),
      TURBO_CACHE_DIR: this.#own("cache", "turbo"),
      ...(env.CARGO_TARGET_DIR && { CARGO_TARGET_DIR: this.#own("cache", "cargo") }),
      // pnpm would hard-link to its store, which the worker's own node_modules shares. npm warns of this variable.
      ...(this.#traits.usesPnpm && { npm_config_package_import_method: "clone-or-copy" }),
    };
  }

  /** Gives the room back to the pool. Tracked files, dependencies and build caches stay, to make the next run quick. */
  async release(): Promise<void> {
    await this.#inventory.clear();
    await release(this.#plan.pool, (owner) => owner === ownerOf(this.#plan), this.#plan.onProgress);
  }

  /** Keeps the room as it is for a later process of the same run. */
  reserve(): void {
    this.#checkout.slot.reserve();
  }

  /** The files of the start tree with these changes that lie among the room's ignored ones. */
  #amongIgnored(changes: readonly TreeChange[]): string[] {
    const { paths } = this.#inventory;
    if (paths.length === 0) return [];
    const isIgnored = withinAny(paths);
    const files = new Set([...this.#plan.files.keys(), ...changes.map((change) => change.path)].filter(isIgnored));
    for (const { path: file, after } of changes) if (!after) files.delete(file);
    return [...files];
  }

  #kinds(root: string): (entry: string) => IgnoredKind {
    return ignoredKinds(root, this.#plan.files.keys(), this.#plan.declaredOutput);
  }

  #kept(): string[] {
    return [...this.#inventory.paths, ...this.#caches()];
  }

  #caches(): string[] {
    return [...this.#traits.caches, ...(this.#plan.cmakeFolders ?? [])];
  }

  #own(...parts: string[]): string {
    return this.#checkout.file(...parts);
  }
}

function ownerOf({ runId, slot }: RoomPlan): string {
  return slot === undefined ? runId : slotOwner(runId, slot);
}
