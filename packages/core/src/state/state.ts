import type { AgentFailure, Role, Session, Usage } from "../schema/agent.ts";
import type { Allowance } from "../schema/amendment.ts";
import type { Contract, Probe } from "../schema/contract.ts";
import type { Ancestry, Batch, EventOf, Head, Precedent, Project, Start, TaskSpec } from "../schema/events.ts";
import type { Answer, Baseline, FileChange, Finding, LadderResult, RungResult, Turn } from "../schema/evidence.ts";
import type { ObjectId, RunId, Sha256, TaskId } from "../schema/ids.ts";
import type { Correspondence, Mail, Posted } from "../schema/note.ts";
import type { Objection } from "../schema/objection.ts";
import type { Plan } from "../schema/plan.ts";
import type { RetryReason } from "../schema/retry-reason.ts";
import type { AgentSpec, RunMode, Settings } from "../schema/settings.ts";
import type { Spend } from "../schema/spend.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import type { Ballot } from "./ballot.ts";
import type { Delivery } from "./delivery.ts";

export type TaskPhase =
  | "waiting"
  | "drafting"
  | "trying"
  | "criticising"
  | "solving"
  | "sealing"
  | "preparing"
  | "deciding"
  | "working"
  | "competing"
  | "verifying"
  | "reviewing"
  | "halting"
  | "done";

/** The votes that decided one stage. */
export interface StageReview {
  gate: string;
  seats: number;
  votes: Answer[];
}

/** One iteration: the tree that a turn left, and what was made of it. */
export interface Attempt {
  iteration: number;
  turn: Turn;
  tree: ObjectId;
  /** The turn left the tree as it found it. */
  idle: boolean;
  ladder?: LadderResult;
  /** The stages that are settled, in order. */
  reviews: StageReview[];
  /** The findings that a person had waived by then. */
  waived: readonly Finding[];
  /** What the adjudicator made of the bar, if it was asked. */
  ruling?: { isSound: boolean; findings: Finding[] };
  /** How often the folder changed under a finished review. */
  rechecks: number;
  /** Its merge with the user's folder, if they have edited that. `count` is how many there have been since a resume. */
  merged?: { tree: ObjectId; conflicts: string[]; count: number; isGreen?: boolean; red?: RungResult };
  /** How its script ended, if a script took the turn. */
  script?: RungResult;
  batch?: Batch;
  /** What its task had started from, if that has been forked again since. */
  earlierFork?: { tree: ObjectId; base: ObjectId };
}

/** The evidence for being stuck. A resume starts it afresh. */
export interface Streak {
  /** Oldest first. */
  attempts: readonly Attempt[];
  /** Calls in a row to the worker that gave nothing to use. */
  failedTurns: readonly AgentFailure[];
}

/** How a task's contract came to be. */
export interface Drafting {
  /** What the person gave. */
  seed: Contract;
  /** Whether the task's contract is as an author wrote it, and not as a person gave or edited it. */
  isAuthors: boolean;
  /** Drafts sent back since a person last stepped in. */
  refusals: number;
  failures: readonly AgentFailure[];
  /** To the latest draft. */
  objections: readonly Objection[];
  feedback: readonly string[];
  /** The start tree that the latest draft was tried on. */
  tree?: ObjectId;
  /** Its checks that were not green there. */
  red?: readonly RungResult[];
  session?: Session;
}

/** What has been decided about a task's proposals. */
export interface Amending {
  /** The ids of those that the arbiter has answered on. */
  asked: readonly Sha256[];
  allowances: readonly Allowance[];
  /** Calls in a row to the arbiter that gave no answer. */
  failures: readonly AgentFailure[];
  /** A person has gone on from `needs-approval`, so tests that still fail are the worker's to mend. */
  hasDeclined?: boolean;
}

/** A veto, and what the worker said at the end of the turn that followed it. */
export interface Exchange {
  gate: string;
  findings: readonly Finding[];
  answer?: string;
}

/** The work between two trees. */
export interface Change {
  from: ObjectId;
  to: ObjectId;
}

export interface Candidate {
  number: number;
  phase: "ready" | "working" | "verifying" | "settled";
  tree: ObjectId;
  turn?: Turn;
  summary?: string;
  probes?: readonly Probe[];
  mail?: Mail;
  ladder?: LadderResult;
  /** Absent if a call reported none. */
  tokens?: number;
  /** Other candidates' workers were still running when it was judged. */
  wasCrowded?: boolean;
  /** How many of the operator's notes its turn was given. */
  notesShown?: number;
}

/** An iteration of best-of-N. */
export interface Round {
  base: ObjectId;
  candidates: readonly Candidate[];
  isResumed: boolean;
}

/** What a task has for being one of a plan's. */
export interface Child {
  /** It holds a slot. A resume frees them all. */
  isRunning: boolean;
  /** It is being done again, with no other task running. */
  isAlone: boolean;
  /** The merged tree that it started from, and its work from before a stop, which goes on top of that. */
  fork?: { tree: ObjectId; carried?: Change };
  /** How many landings there had been at its first fork. Its merge must keep the later ones green. */
  landedBefore?: number;
  failure?: StopReason;
  retries: readonly RetryReason[];
  /** Those of the tries that came to nothing. */
  earlierIterations: number;
  /** Of its own chain of workers. */
  health: readonly AgentHealth[];
}

/** What a playbook's task has for being a spawner, a converger or a gateway. It waits for its children as for any dependency. */
export interface Parent {
  /** `body` ends in an accepted batch, `halting` decides whether there is another wave, and `closing` runs its own checks. */
  stage: "body" | "halting" | "closing";
  /** From 1. */
  wave: number;
  asksToHalt?: boolean;
  /** What was made of its latest wave. */
  ruling?: Pick<EventOf<"wave.judged">, "verdict" | "rung">;
  /** Of its spawn folder, when that was last applied. */
  digest?: Sha256;
}

export interface TaskState extends TaskSpec {
  child?: Child;
  parent?: Parent;
  mail: Correspondence;
  /** The machine that had its latest step, if another than this has had one. Its verdicts are then not trusted. */
  machine?: string;
  /** How many of the operator's notes its latest turn was given. */
  notesShown?: number;
  /** Present for a task that another has spawned. */
  origin?: { spawner: TaskId; key: string; template: string; depth: number };
  /** The signature of the red rung that its script had when the run was resumed. */
  resumedOn?: Sha256;
  /** What its own diff is from, where that is not its start tree. */
  base?: ObjectId;
  round?: Round;
  /** The winner of its latest round. */
  winner?: number;
  /** Work that could not be used. Its worker is shown it until an iteration has ended. */
  hint?: Change & { reason: RetryReason };
  phase: TaskPhase;
  drafting: Drafting;
  seal?: { contractHash: Sha256; start: Start };
  baseline?: Baseline;
  iterations: number;
  /** The latest snapshot of the worker's folder. */
  tree?: ObjectId;
  attempt?: Attempt;
  streak: Streak;
  /** In a log of the first release: the checks got further in the user's folder than in the clean room. */
  hasDiverged?: boolean;
  session?: Session;
  /** The votes so far at the stage that is open. */
  ballot?: Ballot;
  /** Those that agents have appended to the contract's own. */
  probes: readonly Probe[];
  waived: readonly Finding[];
  amending: Amending;
  /** The tests that have both passed and failed on one tree. */
  flaky: readonly string[];
  /** The tool calls that its worker was refused. */
  denials: readonly string[];
  /** The worker's last message. */
  summary?: string;
  /** The latest few, oldest first. */
  exchanges: readonly Exchange[];
  /** The calls to agents that have not finished, and what each has used so far. */
  openCalls: readonly { seat: number; role: Role; usage?: Usage }[];
  unjudged: readonly FileChange[];
  /** The command that installs the dependencies which its finished work has changed. */
  install?: string;
}

/** A plan on its way to Seal, and after it. */
export interface Planning {
  phase: "planning" | "sealing" | "sealed";
  plan?: Plan;
  planHash?: Sha256;
  hasPlanner: boolean;
  /** Why the planner's replies were sent back, since a person last stepped in. */
  refusals: readonly string[];
  failures: readonly AgentFailure[];
  feedback: readonly string[];
  session?: Session;
}

/** Where a plan's tasks come together. */
export interface Merge {
  /** What the tasks start from. */
  origin: ObjectId;
  /** That with every task that has landed. */
  tree: ObjectId;
  /** For a run in the user's folder: that, when it was last looked at. The work from there to `tree` is not in it yet. */
  folder: ObjectId;
  /** The run has been stopped since then, so the user may have edited it. */
  isStale: boolean;
  /** How many of the landings the folder has been given. */
  applied: number;
  phase: "sealed" | "running" | "accepting";
  /** `change` is the task's own work, unless that has been taken out again. */
  landings: readonly { task: TaskId; rechecked: readonly TaskId[]; change?: Change }[];
}

export interface RunState {
  planning?: Planning;
  merge?: Merge;
  /** The main task's worker is in the user's own folder, and not in a checkout. */
  inFolder: boolean;
  /** Absent before Seal. */
  folder?: FolderHistory;
  /** What the repository had checked out at Seal. */
  head?: Head;
  /** An earlier run's work, which this one goes on from. */
  carried?: Change;
  delivery: Delivery;
  /** The user's files that had to make way for the run's, and the trees that hold them. */
  overwritten?: readonly { path: string; tree: ObjectId }[];
  modeChanges: readonly { at: number; from: RunMode; to: RunMode }[];
  runId: RunId;
  goal: string;
  project: Project;
  ancestry?: Ancestry;
  precedent?: Precedent;
  settings: Settings;
  status: "running" | "stopped" | "done";
  stop?: { reason: StopReason; task?: TaskId };
  /** In the order given, which is the order in which ready tasks start. */
  tasks: readonly TaskState[];
  /** Every note from the operator, and how many of them a worker has finished a turn with. */
  notes: readonly string[];
  notesRead: number;
  /** The notes that agents have posted, and the findings that acceptance has passed on. */
  board: readonly Posted[];
  away: readonly Away[];
  /** Finished calls only. `spendOf` adds the open ones. */
  spend: Spend;
  /** For each role, one for each agent of its chain. */
  health: Partial<Record<Role, readonly AgentHealth[]>>;
  /** The agents that have played each role, the latest last, with their models as they named them. */
  cast: Partial<Record<Role, readonly AgentSpec[]>>;
  createdAt: number;
  updatedAt: number;
  /** Time spent running, without pauses at Seal or between a stop and its resume. */
  elapsedMs: number;
}

export const NO_STREAK: Streak = { attempts: [], failedTurns: [] };

/** How one agent of a role's chain has done lately. A call that gets through clears it, and so does a resume. */
export interface AgentHealth {
  /** Calls in a row that gave nothing to use. */
  failures: readonly { status: string }[];
  /** Calls in a row that met a limit: how many, when the last one ended, and when it said that the limit lifts. */
  limit?: {
    times: number;
    at: number;
    resetsAt?: number;
    /** Present for an outage: what the agent said. */
    outage?: string;
  };
}

/** A step that another machine has been asked for, and whose end is not in the log yet. */
export type Away = Omit<EventOf<"step.sent">, "type" | "at"> & { machine?: string };

/** What a run knows of the user's folder. */
export interface FolderHistory {
  /** The last tree that the folder and the run's work had in common, from which they are merged. */
  latest: ObjectId;
  /** The user's edits that the work has taken in. */
  edits: readonly Change[];
  /** The run has been stopped since the work last took in the user's edits. */
  isStale?: boolean;
  /** A write that has been logged as begun, and not as ended. */
  writing?: EventOf<"folder.writing">;
  isUndone?: boolean;
}
