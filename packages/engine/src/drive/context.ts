import fs from "node:fs";
import path from "node:path";
import type { RunEvent, RunState, Start, TaskId, TaskState } from "@twokey/core";
import { type Bar, type Bench, readBar } from "@twokey/verify";
import { CleanRoom, type Worktree } from "@twokey/workspace";
import type { Logger } from "pino";
import type { Roster } from "../agents.ts";
import type { Host, Progress } from "../host.ts";
import type { Journal } from "../log/journal.ts";
import type { RunLocation } from "../state/layout.ts";
import { openDiagnostics } from "./diagnostics.ts";

/** A task after Seal. */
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
  #bar?: { task: TaskId; tree: string; bar: Bar };
  #room?: CleanRoom;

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

  async bar({ id, contract }: TaskState, { tree }: Start): Promise<Bar> {
    if (this.#bar?.task !== id || this.#bar.tree !== tree) {
      this.#bar = { task: id, tree, bar: await readBar(contract, this.state.project, this.worktree.store, tree) };
    }
    return this.#bar.bar;
  }

  async sealed(id: TaskId): Promise<SealedTask> {
    const task = this.task(id);
    if (!task.seal) throw new Error(`task ${id} is not sealed`);
    const { start } = task.seal;
    const bar = await this.bar(task, start);
    this.#room ??= new CleanRoom({
      store: this.worktree.store,
      project: this.state.project,
      pool: path.join(this.location.projectFolder, "rooms"),
      runId: this.state.runId,
      start,
      files: bar.files.entries,
      declaredOutput: bar.declaredOutput,
      scripts: [...bar.trace.checkFiles],
    });
    return { task, start, bar, room: this.#room };
  }

  bench({ start, bar, room }: SealedTask, step: string, signal: AbortSignal): Bench {
    return {
      bar,
      worktree: this.worktree,
      start,
      room: bar.contract.inPlace ? undefined : room,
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
    return path.join(folder, `${String(Math.max(0, ...taken) + 1).padStart(3, "0")}-${name}`);
  }

  async releaseRoom(): Promise<void> {
    await this.#room?.release();
  }
}
