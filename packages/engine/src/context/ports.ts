import type { EventOf, LadderResult, ObjectId, RungResult, TaskId, TaskState, Usage } from "@twokey/core";
import type { Baseline, Change, Mail, Objection, Start, Untimed } from "@twokey/core/internal";
import type { TurnOutcome, TurnRequest } from "@twokey/harness-kit";
import type { Agent } from "@twokey/harness-kit/internal";
import type { FolderWrites, Mask } from "@twokey/runs/internal";
import type { Batch as FolderBatch, previewBatch } from "@twokey/spawn";
import type { JobFolder, setAside } from "@twokey/spawn/internal";
import type { Bar, convene, previewBar, VerifyContext } from "@twokey/verify";
import type { installFor, objectionsToText, readChange, runScript } from "@twokey/verify/internal";
import type { CleanRoom, FilePatch, WorkCheckout } from "@twokey/workspace";
import type { Environment, Secrets } from "@twokey/workspace/internal";
import type { Logger } from "pino";

// All that a step may ask of the world outside the reducer and the log. `world/` has the real ports, and the crash
// simulation has a model's.

/** A task with its start tree and its bar. */
export interface SealedTask {
  task: TaskState;
  start: Start;
  bar: Bar;
}

/** A worker's checkout, ready for a turn. */
export interface Workplace extends WorkCheckout {
  cwd: string;
  /** For what twokey itself runs there. Its `env` is whole, and not only what to override. */
  venue: { root: string; folder: string; env: Environment; mask: Mask };
}

export interface Outbox {
  file: string;
  read(): Mail | undefined;
}

/** `usedBefore` is what the earlier parts of the same review have used. */
export type AgentRequest = Omit<TurnRequest, "model"> & { task: TaskId; seat?: number; usedBefore?: Usage };
/** `agent` is a place in the role's chain of agents. */
export type ReaderRequest = Pick<TurnRequest, "role" | "prompt" | "session" | "signal"> & { agent: number };
export type AgentReply = TurnOutcome & { model?: string; denials?: string[] };

export interface AgentPort {
  call(agent: Agent, request: AgentRequest): Promise<AgentReply>;
  /** The agent reads a copy of `tree`, which holds none of the project's settings for it. */
  callReader(sealed: SealedTask, tree: ObjectId, request: ReaderRequest): Promise<AgentReply>;
  /** Has a throwaway solution written in the clean room, and judges it. */
  solve(staged: SealedTask, agent: number, signal: AbortSignal): Promise<Untimed<EventOf<"draft.solved">>>;
  convene: typeof convene;
  outbox(task: TaskState, candidate?: number): Outbox;
  waitUntil(time: number, signal: AbortSignal): Promise<void>;
}

export type LadderOptions = Pick<VerifyContext, "signal" | "isMerged" | "outputs">;

export interface CheckPort {
  readBar(task: TaskState, start: Start): Promise<Bar>;
  preview: typeof previewBar;
  /** The rungs that only read a change. */
  readChange: typeof readChange;
  installFor: typeof installFor;
  /** What is wrong with a draft, before it has run. */
  readDraft: typeof objectionsToText;
  tryDraft(staged: SealedTask, signal: AbortSignal): Promise<{ red: RungResult[]; objections: Objection[] }>;
  baseline(sealed: SealedTask, signal: AbortSignal): Promise<Baseline>;
  ladder(sealed: SealedTask, tree: ObjectId, options: LadderOptions): Promise<LadderResult>;
  /** The same ladder, once the sealed tests that it has in question have been run again, alone. */
  rerun(sealed: SealedTask, tree: ObjectId, how: { ladder: LadderResult; signal: AbortSignal }): Promise<LadderResult>;
  /** The ladder of a plan's last task, with what the others add to its bar. */
  acceptance(sealed: SealedTask, tree: ObjectId, signal: AbortSignal): Promise<LadderResult>;
  /** The checks on finished work that is merged with the user's edits. */
  merged(sealed: SealedTask, tree: ObjectId, signal: AbortSignal): Promise<RungResult[]>;
  /** A converger's halting commands. They are run again alone unless `isSettled`. */
  halting(
    sealed: SealedTask,
    how: { timeoutMs?: number; isSettled(rungs: readonly RungResult[]): boolean; signal: AbortSignal },
  ): Promise<readonly RungResult[]>;
}

export interface TreePort extends FolderWrites {
  /** The trees that a plan's task starts from. */
  fork(task: TaskState): Promise<Pick<EventOf<"contract.sealed">, "start" | "checkout">>;
  diff(change: Change, budget: number): Promise<FilePatch[]>;
  /** The run's secrets, with those of the env files that `start` has. */
  secrets(start: Start): Promise<Secrets>;
  findSecrets(change: Change): Promise<{ path: string }[]>;
  /** Runs `use` with the user's folder to itself. */
  withFolder<Result>(use: () => Promise<Result>): Promise<Result>;
}

/** The run's share of the pool of checkouts. */
export interface CheckoutPort {
  /** The folder's ignored paths, if they have been listed again since Seal. */
  ignored?: readonly string[];
  inRoom<Result>(sealed: SealedTask, use: (room: CleanRoom) => Promise<Result>): Promise<Result>;
  forWorker(task: TaskState, start: Start, candidate: number | undefined, signal: AbortSignal): Promise<WorkCheckout>;
  /** What a worker had made of its checkout when twokey died. */
  salvage(task: TaskState, start: Start, candidate?: number): Promise<ObjectId | undefined>;
  /** The next room to be populated sees the home folder's settings as they are then. */
  thawHome(): Promise<void>;
  close(task: TaskId, candidate?: number): void;
  /** Lets others have the checkouts whose work is in the log and will not go on there. */
  closeIdle(): void;
  /** Leaves the open checkouts as a killed process would, since the log does not have their work. Gives their roots. */
  keepCheckouts(): string[];
  /** Gives everything back to the pool, but for a room that alone has the ignored files of Seal. */
  release(): Promise<void>;
}

/** The folders and scripts of a playbook's tasks. */
export interface JobPort {
  folderOf(task: TaskState): JobFolder;
  /** Writes out what is frozen in the log, over whatever an earlier turn has made of it. */
  writeFolder(task: TaskState): JobFolder;
  previewBatch: typeof previewBatch;
  setAside: typeof setAside;
  /** Writes `STATUS.md`, and gives what it says. */
  report(spawnDir: string, batch: FolderBatch): { summary: string; status: string };
  runScript: typeof runScript;
}

export interface Ports {
  agents: AgentPort;
  checks: CheckPort;
  trees: TreePort;
  checkouts: CheckoutPort;
  jobs: JobPort;
  /** A checkout of `checkouts`, with the dependencies that its tree needs. */
  workplace(sealed: SealedTask, how: { candidate?: number; signal: AbortSignal }): Promise<Workplace>;
  diagnostics: Pick<Logger, "debug" | "info" | "warn" | "error"> & { close(): void };
}
