import * as z from "zod";
import { AgentFailure, Role, Session, Usage } from "./agent.ts";
import { Allowance } from "./amendment.ts";
import { Contract, Probe } from "./contract.ts";
import { DeliveryOptions } from "./delivery.ts";
import { Baseline, Divergence, FileChange, Finding, LadderResult, Review, RungResult, Turn } from "./evidence.ts";
import { canAllFinish } from "./graph.ts";
import { ObjectId, RunId, Sha256, TaskId } from "./ids.ts";
import { Mail } from "./note.ts";
import { Objection } from "./objection.ts";
import { Executor, Plan, Scope } from "./plan.ts";
import { RetryReason } from "./retry-reason.ts";
import { MOST_CANDIDATES, Settings } from "./settings.ts";
import { StopReason } from "./stop-reason.ts";

export const Project = z.object({
  /** The top of the repository, or the folder itself when there is none. */
  root: z.string(),
  /** Where the agent and the checks start, relative to `root`; empty for the root itself. */
  folder: z.string(),
  isRepository: z.boolean(),
});
export type Project = z.infer<typeof Project>;

/** The project as it stood at Seal: its files, and the record of what was ignored. */
export const Start = z.object({
  tree: ObjectId,
  ignoreRules: ObjectId,
  /** The tree without the contract's own files, if it has any. */
  original: ObjectId.optional(),
});
export type Start = z.infer<typeof Start>;

/** What a repository has checked out. There is no `branch` on a detached HEAD, and no `commit` before the first. */
export const Head = z.object({ branch: z.string().optional(), commit: z.string().optional() });
export type Head = z.infer<typeof Head>;

/** The work between two trees. */
const Change = z.object({ from: ObjectId, to: ObjectId });

/** The run whose bar was unsound, and whose work and start tree this one takes over. */
export const Ancestry = z.object({
  runId: RunId,
  contractHash: Sha256,
  /** The first run of the line, whose clean room is handed down. */
  firstRunId: RunId,
  start: Start,
  contract: Contract,
  findings: z.array(Finding),
  head: Head.optional(),
  /** What that run knew of the user's folder, if it worked in a checkout. */
  folder: z.object({ latest: ObjectId, edits: z.array(Change).readonly() }).optional(),
});
export type Ancestry = z.infer<typeof Ancestry>;

/** What an earlier run did, for the agents of one that follows it. It has no part in the bar. */
export const Precedent = z.object({
  runId: RunId,
  goal: z.string(),
  /** Its status, and why it stopped if it did. */
  outcome: z.string(),
  checks: z.array(z.string()),
  /** What its reviewers and its operator had said. */
  remarks: z.array(z.string()),
  diff: z.string(),
});
export type Precedent = z.infer<typeof Precedent>;

/** With `generate`, `contract` is the person's part, to which an author adds. */
export const TaskSpec = z
  .object({
    id: TaskId,
    dependsOn: z.array(TaskId),
    contract: Contract,
    generate: z.literal(true).optional(),
    scope: Scope.optional(),
    executor: Executor.optional(),
    temporary: z.literal(true).optional(),
  })
  .refine(
    ({ contract, generate, scope }) => generate || contract.job || scope?.owns.length || contract.checks.length > 0,
    "a contract needs a check",
  );
export type TaskSpec = z.infer<typeof TaskSpec>;

/** What an accepted spawn folder changes. A child with the id of one that has not started takes its place. */
export const Batch = z.object({
  /** `key` is a hash of the invocation, by which it is known when it is read again. */
  children: z.array(z.object({ key: z.string(), template: z.string(), spec: TaskSpec })),
  withdrawn: z.array(TaskId),
  /** Of all that the folder held. */
  digest: Sha256,
});
export type Batch = z.infer<typeof Batch>;

const TaskGraph = z
  .array(TaskSpec)
  .min(1)
  .refine(canAllFinish, "each task needs an id of its own, and may depend only on other tasks, without a cycle");

/** The files of the user's that were in no snapshot, and had to make way. They are kept in `replaced`. */
const Overwritten = z.array(z.string()).optional();
const Place = z.int().nonnegative();
/** Under best-of-N, which attempt an event is about, from 1. */
const Candidate = z.int().min(1).max(MOST_CANDIDATES);

/** `at` is in milliseconds since the epoch. It is the only way that time reaches the reducer. */
const ofRun = { at: z.number() };
const ofTask = { ...ofRun, task: TaskId };
/** `agent` is a place in the role's chain, where absence means the first. `model` is as the agent named it. */
const ofCall = {
  ...ofTask,
  agent: Place.optional(),
  model: z.string().optional(),
  usage: Usage.optional(),
};

/** Facts, in the past tense. Decisions are logged as events too, so an old log never depends on today's policy. */
export const RunEvent = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("run.created"),
    ...ofRun,
    runId: RunId,
    goal: z.string(),
    project: Project,
    settings: Settings,
    tasks: TaskGraph,
    ancestry: Ancestry.optional(),
    precedent: Precedent.optional(),
    /** As a person gave it. It has a Seal of its own to pass. */
    plan: Plan.optional(),
    /** Whether the main task's worker is in the user's own folder. Absence means that it is. */
    inFolder: z.boolean().optional(),
    /** An earlier run's work that is not in the user's folder, and that this one goes on from. */
    carried: Change.optional(),
    delivery: DeliveryOptions.optional(),
  }),
  z.object({
    type: z.literal("run.resumed"),
    ...ofRun,
    settings: Settings,
    note: z.string().optional(),
    /** The user's folder, if they have edited it since the stop. It tells their edits from the next turn's. */
    tree: ObjectId.optional(),
  }),
  /** The operator's note to a live run. It may have asked for another number of candidates. */
  z.object({
    type: z.literal("run.noted"),
    ...ofRun,
    note: z.string().min(1).optional(),
    candidates: Candidate.optional(),
    /** It answers no question, even if one is open. */
    isAdvice: z.literal(true).optional(),
  }),
  /** Only time has passed. It is logged so that a crash gives none of a time budget back. */
  z.object({ type: z.literal("run.ticked"), ...ofRun }),
  z.object({ type: z.literal("run.stopped"), ...ofRun, reason: StopReason, task: TaskId.optional() }),
  z.object({
    type: z.literal("draft.written"),
    ...ofCall,
    draft: z.discriminatedUnion("status", [
      z.object({ status: z.literal("drafted"), contract: Contract }),
      z.object({ status: z.literal("refused"), objections: z.array(Objection).min(1) }),
      ...AgentFailure.options,
    ]),
    session: Session.optional(),
  }),
  z.object({
    type: z.literal("draft.tried"),
    ...ofTask,
    tree: ObjectId,
    objections: z.array(Objection),
    /** The checks that were not green. */
    red: z.array(RungResult).optional(),
  }),
  /** `objections` is absent when the turn left nothing to judge. */
  z.object({ type: z.literal("draft.solved"), ...ofCall, turn: Turn, objections: z.array(Objection).optional() }),
  z.object({ type: z.literal("draft.returned"), ...ofTask, feedback: z.string() }),
  z.object({ type: z.literal("draft.edited"), ...ofTask, contract: Contract }),
  z.object({
    type: z.literal("contract.sealed"),
    ...ofTask,
    contractHash: Sha256,
    by: z.enum(["user", "autonomous", "plan"]),
    start: Start,
    /** For a task of a plan: what its worker starts from, and that with the work carried over from before a stop. */
    checkout: z.object({ base: ObjectId, tree: ObjectId, conflicts: z.array(z.string()) }).optional(),
    /** For the main task: the start tree with the work that the run has `carried`. */
    work: z.object({ tree: ObjectId, conflicts: z.array(z.string()) }).optional(),
    head: Head.optional(),
  }),
  z.object({ type: z.literal("task.prepared"), ...ofTask, baseline: Baseline }),
  z.object({
    type: z.literal("turn.started"),
    ...ofTask,
    candidate: Candidate.optional(),
    /** The user's folder as a worker is about to find it. It tells their edits from this turn's. */
    tree: ObjectId.optional(),
  }),
  /** What a call has used so far, so that a crash loses no spend. */
  z.object({ type: z.literal("call.metered"), ...ofTask, role: Role, seat: Place.optional(), usage: Usage }),
  z.object({
    type: z.literal("turn.finished"),
    ...ofCall,
    candidate: Candidate.optional(),
    turn: Turn,
    tree: ObjectId,
    session: Session.optional(),
    /** The worker's last message. */
    summary: z.string().optional(),
    /** The tool calls that the agent's own permission rules refused. */
    denials: z.array(z.string()).optional(),
    /** Mutants that the worker claims the checks kill. */
    probes: z.array(Probe).optional(),
    /** Present if a script took the turn, and no agent was called. */
    script: RungResult.optional(),
    /** What the turn did beside the tree: it changed its spawn folder, or asked for its waves to end. */
    hasSpawned: z.literal(true).optional(),
    asksToHalt: z.literal(true).optional(),
    mail: Mail.optional(),
  }),
  z.object({
    type: z.literal("ladder.finished"),
    ...ofTask,
    candidate: Candidate.optional(),
    tree: ObjectId,
    ladder: LadderResult,
    /** The children join the run when the task lands. */
    batch: Batch.optional(),
  }),
  /** A converger's wave has landed, children and all. `rung` is the command that decided. */
  z.object({
    type: z.literal("wave.judged"),
    ...ofTask,
    verdict: z.enum(["halt", "continue", "give-up"]),
    rung: RungResult.optional(),
  }),
  /** A person has edited the spawn folder of a task that waits for its children. */
  z.object({ type: z.literal("batch.revised"), ...ofTask, batch: Batch }),
  /** An iteration of best-of-N, in which every candidate starts from `tree`. */
  z.object({ type: z.literal("round.started"), ...ofTask, size: Candidate, tree: ObjectId }),
  /** `tree` is the winner's. In the user's folder it has their edits too, and `replaced` is what that held. */
  z.object({
    type: z.literal("round.finished"),
    ...ofTask,
    winner: Candidate,
    tree: ObjectId,
    replaced: ObjectId.optional(),
    overwritten: Overwritten,
  }),
  /** The winner's work collides with the user's in `paths`, and is done again on top of that. */
  z.object({ type: z.literal("round.dropped"), ...ofTask, winner: Candidate, paths: z.array(z.string()) }),
  z.object({
    type: z.literal("review.finished"),
    ...ofCall,
    tree: ObjectId,
    gate: z.string(),
    review: Review,
    /** Its place on a panel, and how many calls to that panel are still under way. Absence means 0. */
    seat: Place.optional(),
    pending: Place.optional(),
  }),
  /** `asked` are the ids of the proposals that were put to it. */
  z.object({
    type: z.literal("arbiter.answered"),
    ...ofCall,
    ruling: z.discriminatedUnion("status", [
      z.object({ status: z.literal("answered"), asked: z.array(Sha256), allowed: z.array(Allowance.options[0]) }),
      ...AgentFailure.options,
    ]),
  }),
  /** A person allows all the proposals that are open on `tree`. */
  z.object({ type: z.literal("amendments.approved"), ...ofTask, tree: ObjectId }),
  z.object({ type: z.literal("finding.waived"), ...ofTask, finding: Finding, reason: z.string().optional() }),
  /** The first release tried red checks in the user's folder. */
  z.object({ type: z.literal("trial.finished"), ...ofTask, divergence: Divergence.optional() }),
  z.object({ type: z.literal("tree.changed"), ...ofTask, tree: ObjectId }),
  z.object({
    type: z.literal("task.finished"),
    ...ofTask,
    tree: ObjectId,
    /** What differs in the user's folder from the tree that was judged. */
    unjudged: z.array(FileChange),
    /** Present if the user is on another branch, so that only the commit gets the work. */
    isUnapplied: z.literal(true).optional(),
    /** The command that installs the dependencies which the work has changed. */
    install: z.string().optional(),
  }),
  /** The user has edited their folder since the work began. `tree` is the merge of the two, unless they conflict. */
  z.object({ type: z.literal("folder.moved"), ...ofTask, tree: ObjectId, conflicts: z.array(z.string()) }),
  z.object({ type: z.literal("merge.checked"), ...ofTask, tree: ObjectId, rungs: z.array(RungResult) }),
  /** The work has taken in the edits in the user's `folder`, and is now `tree`. In `conflicts` the user has won. */
  z.object({
    type: z.literal("folder.synced"),
    ...ofTask,
    folder: ObjectId,
    tree: ObjectId,
    conflicts: z.array(z.string()),
  }),
  /**
   * The user's folder, which holds `from`, is about to become `to`, by a merge with the run's tree `work`. The write
   * ends in the event of its step, or else in `folder.written`.
   */
  z.object({
    type: z.literal("folder.writing"),
    ...ofRun,
    purpose: z.enum(["apply", "undo"]),
    ...Change.shape,
    work: ObjectId,
    replaced: ObjectId.optional(),
    overwritten: Overwritten,
  }),
  z.object({ type: z.literal("folder.written"), ...ofRun }),
  z.object({ type: z.literal("delivery.asked"), ...ofRun, options: DeliveryOptions }),
  /** There is no `branch` on a detached HEAD. `leftOut` has uncommitted work that the checks saw and the commit lacks. */
  z.object({
    type: z.literal("commit.made"),
    ...ofRun,
    commit: z.string(),
    branch: z.string().optional(),
    leftOut: z.array(z.string()),
  }),
  z.object({
    type: z.literal("pull-request.opened"),
    ...ofRun,
    url: z.string(),
    remote: z.string(),
    branch: z.string(),
  }),
  z.object({ type: z.literal("delivery.failed"), ...ofRun, error: z.string() }),
  z.object({
    type: z.literal("plan.written"),
    ...ofCall,
    draft: z.discriminatedUnion("status", [
      z.object({ status: z.literal("drafted"), plan: Plan }),
      z.object({ status: z.literal("refused"), detail: z.string() }),
      ...AgentFailure.options,
    ]),
    session: Session.optional(),
  }),
  z.object({ type: z.literal("plan.returned"), ...ofRun, feedback: z.string() }),
  z.object({ type: z.literal("plan.edited"), ...ofRun, plan: Plan }),
  /** `tree` is what the merged tree starts from. */
  z.object({
    type: z.literal("plan.sealed"),
    ...ofRun,
    planHash: Sha256,
    by: z.enum(["user", "autonomous"]),
    tree: ObjectId,
    tasks: TaskGraph,
  }),
  /** A task of a plan takes a slot. Unless it is in the middle of an iteration, it forks from the merged tree. */
  z.object({ type: z.literal("task.started"), ...ofTask }),
  /** It gives up its slot, and waits for a resume. The other tasks go on. */
  z.object({ type: z.literal("task.failed"), ...ofTask, reason: StopReason }),
  /** A step goes to another machine. It ends in the same event as it would here. `commit` holds all that it needs. */
  z.object({
    type: z.literal("step.sent"),
    ...ofTask,
    candidate: Candidate.optional(),
    step: z.string(),
    order: z.string(),
    commit: ObjectId,
  }),
  z.object({ type: z.literal("step.placed"), ...ofTask, candidate: Candidate.optional(), machine: z.string() }),
  /** It gives up its slot until the notes that it waits on are closed. */
  z.object({ type: z.literal("task.paused"), ...ofTask }),
  /** It had landed, and has a note to act on. */
  z.object({ type: z.literal("task.reopened"), ...ofTask }),
  /** Acceptance hands the findings that block it to the tasks that own their paths, and waits for those again. */
  z.object({ type: z.literal("acceptance.returned"), ...ofTask }),
  z.object({ type: z.literal("note.answered"), ...ofRun, note: z.int(), text: z.string().min(1) }),
  /** Nothing of it is merged. */
  z.object({ type: z.literal("task.returned"), ...ofTask, setback: RetryReason }),
  /** `tree` is the new merged tree, and `rechecked` the tasks whose checks ran on it. */
  z.object({
    type: z.literal("merge.landed"),
    ...ofRun,
    tasks: z.array(TaskId).min(1),
    tree: ObjectId,
    rechecked: z.array(TaskId),
  }),
  /**
   * The merged tree has taken in the user's edits, and is now `tree`. If it was applied to their folder too,
   * `replaced` is what that held. The tasks in `returned` had changed what the user changed.
   */
  z.object({
    type: z.literal("merge.synced"),
    ...ofRun,
    tree: ObjectId,
    folder: ObjectId,
    replaced: ObjectId.optional(),
    overwritten: Overwritten,
    returned: z.array(z.object({ task: TaskId, paths: z.array(z.string()) })),
  }),
  /** Every task has landed, and `tree` has all of their work. */
  z.object({ type: z.literal("acceptance.opened"), ...ofTask, tree: ObjectId }),
]);
export type RunEvent = z.infer<typeof RunEvent>;

export type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;
export type PlanEvent = EventOf<"plan.written" | "plan.returned" | "plan.edited" | "plan.sealed">;
export type WaveEvent = EventOf<
  | "task.started"
  | "task.failed"
  | "task.returned"
  | "merge.landed"
  | "merge.synced"
  | "acceptance.opened"
  | "batch.revised"
  | "task.paused"
  | "task.reopened"
  | "acceptance.returned"
>;
export type TaskEvent = Exclude<
  RunEvent,
  | PlanEvent
  | WaveEvent
  | EventOf<
      | "run.created"
      | "run.resumed"
      | "run.ticked"
      | "run.stopped"
      | "note.answered"
      | "run.noted"
      | "step.sent"
      | "step.placed"
      | "folder.writing"
      | "folder.written"
      | "delivery.asked"
      | "commit.made"
      | "pull-request.opened"
      | "delivery.failed"
    >
>;

export type Untimed<Event = RunEvent> = Event extends RunEvent ? Omit<Event, "at"> : never;
