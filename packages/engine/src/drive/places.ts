import path from "node:path";
import { checksOf, type ObjectId, type RunState, type Start, slotsOf, type TaskState } from "@twokey/core";
import type { Bar } from "@twokey/verify";
import { SharedRooms } from "@twokey/wave";
import { CheckoutPool, CleanRoom, releaseSlots, type WorkCheckout, type Worktree } from "@twokey/workspace";
import { namedOutputs } from "../playbook/outputs.ts";

/** Where a run's checks and workers go: its own clean room, those that a plan's tasks share, and checkouts. */
export class Places {
  readonly #worktree: Worktree;
  readonly #folder: string;
  readonly #state: () => RunState;
  readonly #holders = new Set<string>();
  #own?: { bar: Bar; room: CleanRoom };
  #shared?: SharedRooms;
  #checkouts?: CheckoutPool;

  /** `folder` is the project's, in the state folder. */
  constructor(worktree: Worktree, folder: string, state: () => RunState) {
    this.#worktree = worktree;
    this.#folder = folder;
    this.#state = state;
  }

  inRoom<Result>(
    { task, start, bar }: { task: TaskState; start: Start; bar: Bar },
    use: (room: CleanRoom) => Promise<Result>,
  ): Promise<Result> {
    const { runId, ancestry, settings } = this.#state();
    const plan = {
      store: this.#worktree.store,
      project: this.#worktree.project,
      pool: this.#rooms,
      runId,
      start,
      files: bar.files.entries,
      declaredOutput: bar.declaredOutput,
      scripts: [...bar.trace.checkFiles],
    };
    if (task.child) {
      this.#shared ??= new SharedRooms(slotsOf(settings));
      return this.#shared.use(task.id, plan, use);
    }
    if (this.#own?.bar !== bar)
      this.#own = { bar, room: new CleanRoom({ ...plan, runId: ancestry?.firstRunId ?? runId }) };
    return use(this.#own.room);
  }

  /** Where a worker goes. Only the main task's, with no rival candidate, goes into the user's own folder. */
  async forWorker(
    task: TaskState,
    start: Start,
    candidate: number | undefined,
    signal: AbortSignal,
  ): Promise<WorkCheckout> {
    const fork = forkOf(task, candidate);
    if (!fork) return { root: this.#worktree.project.root, env: {}, snapshot: () => this.#worktree.snapshot(start) };
    this.#holders.add(fork.holder);
    return this.#pool(start).open(fork.holder, { ...fork, keep: this.#kept(task) }, signal);
  }

  /** What a worker had made of its checkout when twokey died. */
  async salvage(task: TaskState, start: Start, candidate?: number): Promise<ObjectId | undefined> {
    const fork = forkOf(task, candidate);
    return fork && this.#pool(start).salvage(fork.holder, { base: fork.base, keep: this.#kept(task) });
  }

  /** Lets others have the checkouts whose work is in the log and will not go on there. */
  closeIdle(): void {
    if (this.#holders.size === 0) return;
    const busy = this.#state().tasks.flatMap(({ id, child, round }) => [
      ...(child?.isRunning ? [id] : []),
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

  /** Everything but the run's own room, which holds the ignored files of Seal for a resume. */
  async releaseForks(start: Start): Promise<void> {
    await Promise.all([this.#pool(start).release(), releaseSlots(this.#rooms, this.#state().runId)]);
  }

  async releaseRoom(): Promise<void> {
    await this.#own?.room.release();
  }

  get #rooms(): string {
    return path.join(this.#folder, "rooms");
  }

  #pool({ ignoreRules }: Start): CheckoutPool {
    const { store, project } = this.#worktree;
    const pool = path.join(this.#folder, "checkouts");
    this.#checkouts ??= new CheckoutPool({ store, project, pool, runId: this.#state().runId, ignoreRules });
    return this.#checkouts;
  }

  /** An artifact at an ignored path would otherwise stay behind in the checkout. */
  #kept(task: TaskState): string[] {
    const paths = [...checksOf(task.contract, "artifact").map((check) => check.path), ...namedOutputs(task)];
    return paths.map((file) => path.posix.join(this.#worktree.project.folder, file));
  }
}

function forkOf(
  { id, child, base, tree, round }: TaskState,
  candidate: number | undefined,
): { holder: string; base: ObjectId; tree: ObjectId } | undefined {
  const own = round?.candidates.find(({ number }) => number === candidate);
  if (round && own) return { holder: `${id}#${candidate}`, base: (child && base) || round.base, tree: own.tree };
  return child && base && tree ? { holder: id, base, tree } : undefined;
}
