import path from "node:path";
import type { ObjectId, RunState, TaskState } from "@twokey/core";
import { checksOf, MAIN_TASK, mainOf, type Start, slotsOf } from "@twokey/core/internal";
import { folderWrites, withEdits } from "@twokey/runs/internal";
import { namedOutputs } from "@twokey/spawn/internal";
import type { Bar } from "@twokey/verify";
import { SharedRooms } from "@twokey/wave";
import { CheckoutPool, CleanRoom, releaseSlots, type WorkCheckout, type Worktree } from "@twokey/workspace";
import { type RunLocation, releaseRoom, removePath } from "@twokey/workspace/internal";
import type { CheckoutPort, SealedTask } from "../context/ports.ts";

interface Setting extends Pick<RunLocation, "projectFolder" | "folder"> {
  /** The user's own folder, if the project is a named worktree of it. */
  origin?: string;
  onProgress?(doing: string): void;
}

/** Where a run's checks and workers go: its own clean room, those that a plan's tasks share, and checkouts. */
export class Places implements CheckoutPort {
  ignored?: readonly string[];
  readonly #worktree: Worktree;
  readonly #setting: Setting;
  readonly #state: () => RunState;
  readonly #holders = new Set<string>();
  #own?: { bar: Bar; room: CleanRoom };
  #shared?: SharedRooms;
  #checkouts?: CheckoutPool;

  constructor(worktree: Worktree, setting: Setting, state: () => RunState) {
    this.#worktree = worktree;
    this.#setting = setting;
    this.#state = state;
  }

  inRoom<Result>({ task, start, bar }: SealedTask, use: (room: CleanRoom) => Promise<Result>): Promise<Result> {
    const { runId, inFolder, settings } = this.#state();
    const plan = {
      ...this.#source("rooms"),
      runId,
      start,
      files: bar.files.entries,
      declaredOutput: bar.declaredOutput,
      cmakeFolders: bar.cmakeFolders,
      scripts: [...bar.trace.checkFiles],
      isFolderSafe: !inFolder,
      frozenHome: this.#frozenHome,
    };
    if (task.child) {
      this.#shared ??= new SharedRooms(slotsOf(settings));
      return this.#shared.use(task.id, plan, use);
    }
    if (this.#own?.bar !== bar) this.#own = { bar, room: new CleanRoom({ ...plan, runId: this.#roomOwner }) };
    return use(this.#own.room);
  }

  thawHome(): Promise<void> {
    return removePath(this.#frozenHome);
  }

  async forWorker(
    task: TaskState,
    start: Start,
    candidate: number | undefined,
    signal: AbortSignal,
  ): Promise<WorkCheckout> {
    const fork = await this.#forkOf(task, candidate);
    const snapshot = () => this.#worktree.snapshot(start);
    if (!fork) return { root: this.#worktree.project.root, env: {}, isFresh: false, snapshot };
    this.#holders.add(fork.holder);
    return this.#pool(start).open(fork.holder, { ...fork, keep: this.#kept(task) }, signal);
  }

  async salvage(task: TaskState, start: Start, candidate?: number): Promise<ObjectId | undefined> {
    const fork = await this.#forkOf(task, candidate);
    return fork && this.#pool(start).salvage(fork.holder, { base: fork.base, keep: this.#kept(task) });
  }

  closeIdle(): void {
    if (this.#holders.size === 0) return;
    const { tasks, merge } = this.#state();
    const busy = tasks.flatMap(({ id, child, round }) => [
      ...((child ? child.isRunning : !round && merge?.phase !== "running") ? [id] : []),
      ...(round?.candidates ?? []).flatMap(({ number, phase }) =>
        phase === "ready" || phase === "working" ? `${id}#${number}` : [],
      ),
    ]);
    for (const holder of this.#holders) {
      if (busy.includes(holder)) continue;
      this.#checkouts?.close(holder);
      this.#holders.delete(holder);
    }
  }

  close(task: string, candidate?: number): void {
    const holder = candidate ? `${task}#${candidate}` : task;
    if (this.#holders.delete(holder)) this.#checkouts?.close(holder);
  }

  keepCheckouts(): string[] {
    return this.#checkouts?.reserveOpen() ?? [];
  }

  async release(): Promise<void> {
    const state = this.#state();
    const { onProgress } = this.#setting;
    const { pool } = this.#source("rooms");
    const start = mainOf(state)?.seal?.start;
    const isNeeded = state.inFolder && state.status !== "done" && (start !== undefined || state.ancestry !== undefined);
    if (isNeeded) this.#own?.room.reserve();
    else await releaseRoom(pool, this.#roomOwner, onProgress);
    await Promise.all([start && this.#pool(start).release(), releaseSlots(pool, state.runId, onProgress)]);
    if (state.status === "done" || !start) await this.thawHome();
  }

  /** In the user's folder, a run that replaces another's bar takes over its room. */
  get #roomOwner(): string {
    const { inFolder, ancestry, runId } = this.#state();
    return (inFolder && ancestry?.firstRunId) || runId;
  }

  get #frozenHome(): string {
    return path.join(this.#setting.folder, "home");
  }

  #source(pool: string) {
    const { projectFolder, origin, onProgress } = this.#setting;
    const { store, project } = this.#worktree;
    return { store, project, pool: path.join(projectFolder, pool), origin, onProgress, present: this.ignored };
  }

  #pool({ ignoreRules }: Start): CheckoutPool {
    this.#checkouts ??= new CheckoutPool({ ...this.#source("checkouts"), runId: this.#state().runId, ignoreRules });
    return this.#checkouts;
  }

  /** An artifact at an ignored path would otherwise stay behind in the checkout. */
  #kept(task: TaskState): string[] {
    const delivered = task.child ? [] : this.#state().tasks.flatMap(({ scope }) => scope?.delivers ?? []);
    const paths = [
      ...checksOf(task.contract, "artifact").map((check) => check.path),
      ...namedOutputs(task),
      ...delivered,
    ];
    return paths.map((file) => path.posix.join(this.#worktree.project.folder, file));
  }

  /** Undefined for a worker that is in the user's folder. */
  async #forkOf(
    { id, child, base, tree, round, seal }: TaskState,
    candidate: number | undefined,
  ): Promise<{ holder: string; base: ObjectId; tree: ObjectId } | undefined> {
    const own = round?.candidates.find(({ number }) => number === candidate);
    if (round && own) return { holder: `${id}#${candidate}`, base: (child && base) || round.base, tree: own.tree };
    if (child) return base && tree ? { holder: id, base, tree } : undefined;
    const { inFolder, folder } = this.#state();
    if (inFolder || !seal || !tree) return undefined;
    const edited = await withEdits(folderWrites(this.#worktree).merge, base ?? seal.start.tree, folder?.edits ?? []);
    return { holder: MAIN_TASK, base: edited.tree, tree };
  }
}
