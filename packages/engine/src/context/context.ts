import fs from "node:fs";
import path from "node:path";
import type { ObjectId, RunEvent, RunState, TaskId, TaskState } from "@twokey/core";
import { type Head, MAIN_TASK, type Start } from "@twokey/core/internal";
import type { Roster } from "@twokey/harness-kit/internal";
import { type Journal, masked, namedSecrets, withEdits } from "@twokey/runs/internal";
import { SandboxPolicy } from "@twokey/sandbox";
import { startWith } from "@twokey/verify/internal";
import type { Worktree } from "@twokey/workspace";
import { type RunLocation, Secrets } from "@twokey/workspace/internal";
import type { Host, Progress } from "../host.ts";
import { Shared } from "../shared.ts";
import { type FolderSnapshot, headOf, snapshotFolder } from "../user-folder.ts";
import { ControlChannel } from "./control-channel.ts";
import type { Ports, SealedTask, TreePort } from "./ports.ts";

interface Parts {
  location: RunLocation;
  journal: Pick<Journal, "state" | "record">;
  worktree: Worktree;
  roster: Roster;
  host: Host;
  /** The user's own folder, if the project is a named worktree of it. */
  origin?: string;
  ports(run: RunContext): Ports;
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
  readonly ports: Ports;
  readonly control: ControlChannel = new ControlChannel(this);
  /** Aborts on an interrupt, from the host or from another process. */
  readonly signal: AbortSignal;
  readonly schedulers: Pick<Shared, "checks" | "turns">;
  /** The commands of drafts that a person has agreed to run. */
  readonly approvedCommands = new Set<string>();
  readonly #journal: Parts["journal"];
  readonly #lastOutput = new Map<TaskId, number>();
  #sandbox?: SandboxPolicy;
  #secrets: Secrets;
  #secretsRead?: { from: ObjectId; reading: Promise<Secrets> };

  constructor(parts: Parts) {
    this.location = parts.location;
    this.worktree = parts.worktree;
    this.roster = parts.roster;
    this.host = parts.host;
    this.origin = parts.origin;
    this.signal = AbortSignal.any([this.control.signal, ...(parts.host.signal ? [parts.host.signal] : [])]);
    this.schedulers = parts.host.shared ?? new Shared();
    this.#journal = parts.journal;
    this.#secrets = Secrets.ofEnv(namedSecrets(this.state));
    this.ports = parts.ports(this);
  }

  get diagnostics(): Ports["diagnostics"] {
    return this.ports.diagnostics;
  }

  get trees(): TreePort {
    return this.ports.trees;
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
  async staged(task: TaskState): Promise<SealedTask & { head?: Head }> {
    if (task.child) return this.withBar(task, (await this.trees.fork(task)).start);
    const { start, head } = await this.#startingPoint();
    return { ...(await this.withBar(task, await startWith(task.contract, start, this.worktree))), head };
  }

  /** The tree that the main task starts from, and the branch that it is for. */
  async #startingPoint(): Promise<FolderSnapshot> {
    const { ancestry, project } = this.state;
    if (!ancestry) return this.host.shared?.folder ?? this.trees.withFolder(() => snapshotFolder(this.worktree));
    const { original, tree, ignoreRules } = ancestry.start;
    return { start: { tree: original ?? tree, ignoreRules }, head: ancestry.head ?? (await headOf(project)) };
  }

  async withBar(task: TaskState, start: Start): Promise<SealedTask> {
    if (this.#secretsRead?.from !== start.ignoreRules)
      this.#secretsRead = { from: start.ignoreRules, reading: this.trees.secrets(start) };
    this.#secrets = await this.#secretsRead.reading;
    return { task, start, bar: await this.ports.checks.readBar(task, start) };
  }

  /** What a task's own change is from: its start, with the edits of the user's that the work has taken in. */
  async ownBase({ task, start }: SealedTask): Promise<ObjectId> {
    if (task.child) return task.base ?? start.tree;
    const edits = this.state.inFolder ? [] : (this.state.folder?.edits ?? []);
    return (await withEdits(this.trees.merge, start.tree, edits)).tree;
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
