import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Baseline, RunEvent, RunState, Start, TaskId, TaskState } from "@twokey/core";
import { type Bar, type Bench, readBar, takeBaseline } from "@twokey/verify";
import { CleanRoom, lendTree, type Worktree } from "@twokey/workspace";
import type { Logger } from "pino";
import type { Roster } from "../agents.ts";
import { startWith } from "../contract/own-files.ts";
import type { Host, Progress } from "../host.ts";
import type { Journal } from "../log/journal.ts";
import type { RunLocation } from "../state/layout.ts";
import { openDiagnostics } from "./diagnostics.ts";

/** A task with its start tree, its bar and its room. */
export interface SealedTask {
  task: TaskState;
  start: Start;
  bar: Bar;
  room: CleanRoom;
}

/** All that the commands of one run act on. */
export class RunContext {
  readonly location: RunLocation;
  readonly worktree: Worktree;
  readonly roster: Roster;
  readonly host: Host;
  readonly diagnostics: Logger;
  readonly #journal: Journal;
  #held?: Omit<SealedTask, "task">;
  #lastOutput = 0;
  #tried?: { bar: Bar; baseline: Baseline };

  constructor(parts: { location: RunLocation; journal: Journal; worktree: Worktree; roster: Roster; host: Host }) {
    this.location = parts.location;
    this.worktree = parts.worktree;
    this.roster = parts.roster;
    this.host = parts.host;
    this.#journal = parts.journal;
    this.diagnostics = openDiagnostics(parts.location.folder, parts.host.logLevel);
  }

  get state(): RunState {
    return this.#journal.state;
  }

  record(event: RunEvent): void {
    this.#journal.record(event);
    this.report({ type: "event", event, state: this.state });
  }

  report(progress: Progress): void {
    try {
      this.host.onProgress?.(progress);
    } catch (error) {
      this.diagnostics.warn({ err: error }, "the progress listener threw");
    }
  }

  task(id: TaskId): TaskState {
    const task = this.state.tasks.find((candidate) => candidate.id === id);
    if (!task) throw new Error(`there is no task ${id}`);
    return task;
  }

  async sealed(id: TaskId): Promise<SealedTask> {
    const task = this.task(id);
    if (!task.seal) throw new Error(`task ${id} is not sealed`);
    return this.#setOut(task, task.seal.start);
  }

  /** A task as it would be if it were sealed now. A successor starts from the tree that its first ancestor found. */
  async staged(task: TaskState): Promise<SealedTask> {
    const earlier = this.state.ancestry?.start;
    const base = earlier
      ? { tree: earlier.original ?? earlier.tree, ignoreRules: earlier.ignoreRules }
      : await this.worktree.captureStart();
    return this.#setOut(task, await startWith(task.contract, base, this.worktree));
  }

  /** The checks on the start tree. A draft that was tried and then sealed unchanged is not run twice. */
  async baseline(sealed: SealedTask, signal: AbortSignal): Promise<Baseline> {
    const { task, start, bar } = sealed;
    const tried = this.#tried;
    this.#tried = undefined;
    if (tried?.bar === bar) return tried.baseline;
    const bench = this.bench(sealed, task.seal ? "baseline" : "draft", signal);
    const take = () => takeBaseline(bench);
    const baseline = await (bench.room
      ? take()
      : lendTree(this.worktree, { start, own: await this.worktree.snapshot(start), lent: start.tree }, take));
    if (!task.seal) this.#tried = { bar, baseline };
    return baseline;
  }

  /** The same in a room that an agent is about to write in, which must therefore be furnished again before the work. */
  scratchBaseline(bench: Bench): Promise<Baseline> {
    const tried = this.#tried;
    this.#tried = undefined;
    return tried?.bar === bench.bar && !bench.bar.contract.inPlace
      ? Promise.resolve(tried.baseline)
      : takeBaseline(bench);
  }

  async #setOut(task: TaskState, start: Start): Promise<SealedTask> {
    const { project, runId, ancestry } = this.state;
    const { store } = this.worktree;
    const held = this.#held;
    if (held?.bar.contract === task.contract && isDeepStrictEqual(held.start, start)) return { ...held, task };
    const bar = await readBar(task.contract, project, store, start.tree);
    const plan = {
      store,
      project,
      pool: path.join(this.location.projectFolder, "rooms"),
      runId: ancestry?.firstRunId ?? runId,
      start,
      files: bar.files.entries,
      declaredOutput: bar.declaredOutput,
      scripts: [...bar.trace.checkFiles],
    };
    this.#held = { start, bar, room: new CleanRoom(plan) };
    return { ...this.#held, task };
  }

  bench({ start, bar, room }: SealedTask, step: string, signal: AbortSignal): Bench {
    return {
      bar,
      worktree: this.worktree,
      start,
      room: bar.contract.inPlace ? undefined : room,
      isInherited: this.state.ancestry !== undefined,
      logFolder: this.outputPath(step),
      timeoutMs: this.state.settings.verifyTimeoutMs,
      signal,
      onRung: (rung) => this.report({ type: "rung", rung }),
    };
  }

  /** A new, numbered path for a step's full output. */
  outputPath(name: string): string {
    const folder = path.join(this.location.folder, "output");
    fs.mkdirSync(folder, { recursive: true });
    const taken = fs.readdirSync(folder).map((entry) => Number.parseInt(entry, 10) || 0);
    // Calls that start together have made no file yet.
    this.#lastOutput = Math.max(this.#lastOutput, ...taken) + 1;
    return path.join(folder, `${String(this.#lastOutput).padStart(3, "0")}-${name}`);
  }

  async releaseRoom(): Promise<void> {
    await this.#held?.room.release();
  }
}
