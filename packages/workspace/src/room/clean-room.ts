import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { ObjectId, Project, RunId, Start } from "@twokey/core";
import type { Environment } from "../environment.ts";
import { pathBytes, withinAny } from "../git/path-list.ts";
import { LINK_MODE, type Store, type TreeChange, type TreeEntry } from "../store/store.ts";
import { IgnoreRules } from "../worktree/ignore-rules.ts";
import { Checkout, type Footprint } from "./checkout.ts";
import { clonePaths } from "./clone.ts";
import { History } from "./history.ts";
import { mirrorHome } from "./home.ts";
import { type IgnoredKind, ignoredKinds } from "./ignored-kinds.ts";
import { Inventory } from "./inventory.ts";
import { Overlay } from "./overlay.ts";
import { claimRoom, freeRoom } from "./pool.ts";
import { isWithin, Relocation } from "./relocation.ts";
import { chooseSupplies } from "./supplies.ts";
import { type Traits, traitsOf } from "./traits.ts";
import { slotOwner, vacate } from "./vacate.ts";
import { eachNewerFile, Visits } from "./visits.ts";

/** Variables that name a part of the home folder that the room has its own version of. */
const HOME_VARIABLES = /^(?:HOME|XDG_CONFIG_HOME|CARGO_HOME|npm_config_userconfig)$/i;

export interface RoomPlan {
  store: Store;
  project: Project;
  /** The folder that holds the project's rooms. */
  pool: string;
  runId: RunId;
  /** Tells apart the further rooms of a run. `releaseSlots` gives them all back. */
  slot?: number;
  start: Start;
  /** The start tree's files. */
  files: ReadonlyMap<string, TreeEntry>;
  /** Paths that the project's build is known to write, whatever they are called. */
  declaredOutput: readonly string[];
  /** Files of the start tree in which the project's own path may be written, such as check scripts. */
  scripts: readonly string[];
}

/** Where checks run: a checkout outside the user's folder that holds a snapshot and the ignored files of Seal. */
export class CleanRoom {
  readonly root: string;
  readonly relocation: Relocation;
  readonly #dir: string;
  readonly #checkout: Checkout;
  readonly #visits: Visits;
  readonly #inventory: Inventory;
  readonly #overlay: Overlay;
  #plan: RoomPlan;
  #traits: Traits;
  #held?: { tree: ObjectId; changes: readonly TreeChange[] };

  /** Opens the run's room. A new one must be furnished before use. */
  constructor(plan: RoomPlan) {
    this.#plan = plan;
    this.#dir = claimRoom(plan.pool, plan.slot === undefined ? plan.runId : slotOwner(plan.runId, plan.slot));
    this.root = this.#own("checkout", path.basename(plan.project.root));
    this.relocation = new Relocation(plan.project.root, this.root);
    this.#checkout = new Checkout(plan.store, this.root, this.#own("index"));
    this.#visits = new Visits(this.#own("visits"));
    this.#inventory = new Inventory(this.root, this.#dir);
    this.#overlay = new Overlay(this.root, this.#dir);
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

  get isFurnished(): boolean {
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
  async furnish(options: { trustIgnored: boolean; signal?: AbortSignal }): Promise<string[]> {
    const { store, project, start } = this.#plan;
    await this.#vacate();
    const history = project.isRepository ? new History(store, project.root, "checks") : undefined;
    const [rules] = await Promise.all([
      store.getRecord(start.ignoreRules, IgnoreRules),
      this.#checkout.hold(start.tree, this.#traits.caches),
      history?.prepare(),
    ]);
    await history?.lendTo(this.root);
    mirrorHome(os.homedir(), this.#own("home"));

    const kindOf = this.#kinds(project.root);
    const present = options.trustIgnored ? rules.present : [];
    const { wanted, tooLarge } = await chooseSupplies({
      store,
      root: project.root,
      present,
      kindOf,
      allowOutput: false,
    });
    const unreadable = await clonePaths(wanted, { from: project.root, to: this.root }, options.signal);
    for (const entry of wanted) this.relocation.tree(entry);

    fs.writeFileSync(this.#own("stamp"), "");
    this.#visits.clear();
    const emptyFolders = rules.emptyFolders.filter((folder) => kindOf(folder) === "setting");
    await this.#inventory.open({ cloned: wanted, emptyFolders });
    return [...tooLarge, ...unreadable];
  }

  /**
   * Makes the room hold `tree`, with every trace of earlier checks and builds removed. `isUnused` says that nothing has
   * run there since it was furnished.
   */
  async hold(tree: ObjectId, changes: readonly TreeChange[], isUnused = false): Promise<void> {
    const covering = this.#amongIgnored(changes);
    this.#overlay.makeWay(covering);
    if (!isUnused || covering.length > 0 || !this.#checkout.describes(tree))
      await this.#checkout.hold(tree, this.#kept());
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

  /**
   * Makes a second checkout hold `tree` alone, with no history and no ignored file, and without any file or folder that
   * has one of these names. Returns its root.
   */
  async readingCopy(tree: ObjectId, without: readonly string[]): Promise<string> {
    const { store, project } = this.#plan;
    // On macOS, an agent that opens AGENTS.md finds agents.md too.
    const names = new Set(without.map((name) => name.toLowerCase()));
    const isHidden = (file: string) => file.split("/").some((name) => names.has(name.toLowerCase()));
    const hidden = [...(await store.list(tree)).keys()].filter(isHidden);
    const root = this.#own("reading", path.basename(project.root));
    const shown = await store.patch(tree, new Map(hidden.map((file) => [file, undefined])));
    await new Checkout(store, root, this.#own("reading.index")).hold(shown, []);
    return root;
  }

  /** What has changed in the room since it was last made to hold a tree. */
  footprint(): Promise<Footprint> {
    return this.#checkout.footprint(this.#kept());
  }

  newPaths(): Promise<string[]> {
    return this.#checkout.added(this.#kept());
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

  /** Puts the ignored files back as they were at Seal, so that no install builds on an earlier attempt's. */
  async beginInstall(signal?: AbortSignal): Promise<void> {
    const covering = this.#overlay.files.length > 0 ? this.#held : undefined;
    await this.#overlay.lift();
    await this.#inventory.beginInstall(signal);
    if (covering) await this.hold(covering.tree, covering.changes);
  }

  /** Keeps what setup added, except for build output. Returns whether it made any. */
  async finishInstall(installedFor: string, isUnused = false): Promise<{ madeOutput: boolean }> {
    return this.#inventory.finishInstall(installedFor, isUnused ? [] : await this.newPaths(), this.#kinds(this.root));
  }

  /** Of these paths in the user's folder, those that the room lacks or holds in an older state. */
  async differingFrom(entries: readonly string[]): Promise<string[]> {
    const { root } = this.#plan.project;
    const kindOf = this.#kinds(root);
    const { cloned } = this.#inventory.furnished();
    const differing: string[] = [];
    for (const entry of entries.filter((candidate) => kindOf(candidate) !== "litter")) {
      let first: string | undefined;
      if (!cloned.some((file) => isWithin(entry.replace(/\/$/, ""), file))) first = entry;
      else {
        await eachNewerFile([path.join(root, entry)], this.#own("stamp"), (file) => {
          first ??= path.relative(root, file);
        });
      }
      if (first) differing.push(first);
    }
    return differing;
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
      HOME: mirror,
      GIT_CEILING_DIRECTORIES: path.dirname(this.root),
      TURBO_CACHE_DIR: this.#own("cache", "turbo"),
      ...(env.CARGO_TARGET_DIR && { CARGO_TARGET_DIR: this.#own("cache", "cargo") }),
      // pnpm would hard-link to its store, which the worker's own node_modules shares. npm warns of this variable.
      ...(this.#traits.usesPnpm && { npm_config_package_import_method: "clone-or-copy" }),
    };
  }

  /** Gives the room back to the pool. Tracked files and build caches stay, to make the next run quick. */
  async release(): Promise<void> {
    await this.#vacate();
    freeRoom(this.#dir);
  }

  #vacate(): Promise<void> {
    return vacate(this.#dir, this.root, this.#inventory);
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
    return [...this.#inventory.paths, ...this.#traits.caches];
  }

  #own(...parts: string[]): string {
    return path.join(this.#dir, ...parts);
  }
}
