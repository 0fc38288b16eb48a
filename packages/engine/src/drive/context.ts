import fs from "node:fs";
import path from "node:path";
import {
  type Baseline,
  MAIN_TASK,
  type ObjectId,
  type RunEvent,
  type RunState,
  type Start,
  type TaskId,
  type TaskState,
} from "@twokey/core";
import type { Bar } from "@twokey/verify";
import { Floor } from "@twokey/wave";
import { Secrets, type Worktree } from "@twokey/workspace";
import type { Logger } from "pino";
import type { Roster } from "../agents.ts";
import { startWith } from "../contract/own-files.ts";
import { Switchboard } from "../control/switchboard.ts";
import { withEdits } from "../folder/own-change.ts";
import { settleFolder } from "../folder/write.ts";
import type { Host, Progress } from "../host.ts";
import type { Journal } from "../log/journal.ts";
import { forkFor } from "../plan/fork.ts";
import { SandboxPolicy } from "../sandbox/policy.ts";
import { masked, namedSecrets, secretsOf } from "../secrets.ts";
import type { RunLocation } from "../state/layout.ts";
import { withFolder } from "../state/lock.ts";
import { Bars } from "./bars.ts";
import { openDiagnostics } from "./diagnostics.ts";
import { Places } from "./places.ts";

/** A task with its start tree and its bar. */
export interface SealedTask {
  task: TaskState;
  start: Start;
  bar: Bar;
}

/** What the steps on one machine must have in common. */
export type Shared = Pick<RunContext, "places" | "floor" | "wideFloor">;

interface Parts {
  location: RunLocation;
  journal: Pick<Journal, "state" | "record">;
  worktree: Worktree;
  roster: Roster;
  host: Host;
  /** The user's own folder, if the project is a named worktree of it. */
  origin?: string;
  /** On a worker, where each step has a context of its own. */
  shared?: Shared;
}

/** A run has the folder to itself if its worker is there, or if it is a named worktree, whose branch is the run's. */
export function occupiesFolder({ inFolder }: Pick<RunState, "inFolder">, origin: string | undefined): boolean {
  return inFolder || origin !== undefined;
}

/** All that the commands of one run act on. */
export class RunContext {
  readonly location: RunLocation;
  readonly worktree: Worktree;
  readonly roster: Roster;
  readonly host: Host;
  readonly origin: string | undefined;
  readonly diagnostics: Logger;
  readonly places: Places;
  readonly switchboard: Switchboard = new Switchboard(this);
  /** Aborts on an interrupt, from the host or from another process. */
  readonly signal: AbortSignal;
  readonly floor: Floor;
  /** Workers are on this one too. A turn is long, so only a red that speaks of contention waits for them. */
  readonly wideFloor: Floor;
  /** What the checks did when a draft was tried, so that one that is sealed unchanged is not run twice. */
  readonly tried = new WeakMap<Bar, Baseline>();
  /** The commands of drafts that a person has agreed to run. */
  readonly approvedCommands = new Set<string>();
  readonly #journal: Parts["journal"];
  readonly #bars: Bars;
  readonly #lastOutput = new Map<TaskId, number>();
  #sandbox?: SandboxPolicy;
  #secrets: Secrets;
  #secretsRead?: { from: ObjectId; reading: Promise<Secrets> };

  constructor(parts: Parts) {
    this.location = parts.location;
    this.worktree = parts.worktree;
    this.roster = parts.roster;
    this.host = parts.host;
    this.signal = AbortSignal.any([this.switchboard.signal, ...(parts.host.signal ? [parts.host.signal] : [])]);
    this.#journal = parts.journal;
    this.#bars = new Bars(parts.worktree);
    this.floor = parts.shared?.floor ?? new Floor();
    this.wideFloor = parts.shared?.wideFloor ?? new Floor();
    this.origin = parts.origin;
    this.#secrets = Secrets.ofEnv(namedSecrets(this.state));
    const onProgress = (doing: string) => this.report({ type: "status", doing });
    const setting = { ...parts.location, origin: parts.origin, onProgress };
    this.places = parts.shared?.places ?? new Places(parts.worktree, setting, () => this.state);
    this.diagnostics = openDiagnostics(parts.location.folder, parts.host.logLevel);
  }

  get state(): RunState {
    return this.#journal.state;
  }

  /** Undefined for a run without a sandbox. */
  get sandbox(): SandboxPolicy | undefined {
    const { settings, project } = this.state;
    if (!settings.sandbox) return undefined;
    const { folder, projectFolder } = this.location;
    const state = path.join(projectFolder, "..", "..");
    this.#sandbox ??= new SandboxPolicy(settings.sandbox, { project, state, folder });
    return this.#sandbox;
  }

  /** Those of the project's env files are among them once any task has its bar, and so before anything runs. */
  get secrets(): Secrets {
    return this.#secrets;
  }

  /** Runs `use` with the user's folder to itself. Rejects with the reason of `signal` if that aborts while it waits. */
  withFolder<Result>(use: () => Promise<Result>): Promise<Result> {
    if (occupiesFolder(this.state, this.origin)) return use();
    let hasSaid = false;
    const settled = () => settleFolder(this.worktree).then(use);
    return withFolder(this.location.projectFolder, settled, ({ name }) => {
      this.signal.throwIfAborted();
      if (!hasSaid) this.report({ type: "status", doing: `Waiting for run ${name}, which is working in your folder` });
      hasSaid = true;
    });
  }

  record(unmasked: RunEvent): void {
    const event = masked(unmasked, this.#secrets.mask);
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

  async sealed(id: TaskId = MAIN_TASK): Promise<SealedTask> {
    const task = this.task(id);
    if (!task.seal) throw new Error(`task ${id} is not sealed`);
    return this.withBar(task, task.seal.start);
  }

  /** A task as it would be if it were sealed now. A successor starts from the tree that its first ancestor found. */
  async staged(task: TaskState): Promise<SealedTask> {
    if (task.child) return this.withBar(task, (await forkFor(this, task)).start);
    const earlier = this.state.ancestry?.start;
    const base = earlier
      ? { tree: earlier.original ?? earlier.tree, ignoreRules: earlier.ignoreRules }
      : await this.withFolder(() => this.worktree.captureStart());
    return this.withBar(task, await startWith(task.contract, base, this.worktree));
  }

  async withBar(task: TaskState, start: Start): Promise<SealedTask> {
    if (this.#secretsRead?.from !== start.ignoreRules) {
      const reading = secretsOf(this.state, this.worktree.store, { start, ignored: this.places.ignored });
      this.#secretsRead = { from: start.ignoreRules, reading };
    }
    this.#secrets = await this.#secretsRead.reading;
    return { task, start, bar: await this.#bars.read(task, start) };
  }

  /** What a task's own change is from: its start, with the edits of the user's that the work has taken in. */
  async ownBase({ task, start }: SealedTask): Promise<ObjectId> {
    if (task.child) return task.base ?? start.tree;
    const edits = this.state.inFolder ? [] : (this.state.folder?.edits ?? []);
    return (await withEdits(this.worktree.store, start.tree, edits)).tree;
  }

  /** Outside its checkout, and its worker's to write to. */
  taskFolder(task: TaskId): string {
    return path.join(this.location.folder, "tasks", encodeURIComponent(task));
  }

  /** A new, numbered path for a step's full output. Each task of a plan has a folder of its own. */
  outputPath(task: TaskId, name: string): string {
    const own = task === MAIN_TASK ? [] : ["tasks", encodeURIComponent(task)];
    const folder = path.join(this.location.folder, "output", ...own);
    fs.mkdirSync(folder, { recursive: true });
    const taken = fs.readdirSync(folder).map((entry) => Number.parseInt(entry, 10) || 0);
    // Calls that start together have made no file yet.
    const number = Math.max(this.#lastOutput.get(task) ?? 0, ...taken) + 1;
    this.#lastOutput.set(task, number);
    return path.join(folder, `${String(number).padStart(3, "0")}-${name}`);
  }
}
