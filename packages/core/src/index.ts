export { AgentFailure, Role, Session, Usage } from "./agent.ts";
export { Allowance, type Amendment, amendmentsIn, approvalsOf, type Proposal } from "./amendment.ts";
export { unaskedOf } from "./arbitration.ts";
export { type Away, awayOf } from "./away.ts";
export { isWaived, tally } from "./ballot.ts";
export { exhaustedBudget } from "./budget.ts";
export { spendOf } from "./calls.ts";
export type { Command } from "./commands.ts";
export {
  type Check,
  Contract,
  checksOf,
  DEFAULT_PROBE_POLICY,
  Probe,
  ReviewMethod,
  subjectOf,
  TripwireRule,
} from "./contract.ts";
export { type CostTable, costOf } from "./cost-table.ts";
export { DeliveryOptions } from "./delivery.ts";
export {
  type Ancestry,
  type Batch,
  type EventOf,
  type Head,
  type Precedent,
  type Project,
  RunEvent,
  type Start,
  type TaskSpec,
} from "./events.ts";
export {
  type Answer,
  type Baseline,
  type Caveat,
  type Divergence,
  type Evidence,
  type FileChange,
  Finding,
  firstNotGreen,
  type Inconclusive,
  isGrave,
  type LadderResult,
  notableEdits,
  type Review,
  type RollCallFault,
  type RungFault,
  RungResult,
  reviewStatus,
  type TestTally,
  type Trip,
  type Turn,
} from "./evidence.ts";
export { seenBy, settingsUnder, workerFor } from "./executor.ts";
export { parseStored } from "./format-version.ts";
export { anyFolder, anyGlob, foldersAbove } from "./glob-index.ts";
export { FLAKY_REPEATS, repeatsOf } from "./goal.ts";
export { MAIN_TASK, ObjectId, type RunId, type Sha256, type TaskId } from "./ids.ts";
export { type Excess, excessOfJson, excessOfText, INPUT_LIMITS, TOO_DEEP, tooManyValues } from "./input-limits.ts";
export type { Halting, Job, JobPath, Output, Playbook, TemplateSource } from "./job.ts";
export { vetoOf } from "./keys.ts";
export { maskVolatile } from "./mask.ts";
export { EVERYONE, isWork, type Mail, type Note, OPERATOR, type Posted, requireShortNote } from "./note.ts";
export type { Objection } from "./objection.ts";
export { mayOverlap } from "./ownership.ts";
export { openStage } from "./panel.ts";
export { hasStarted } from "./parent.ts";
export { type Context, type Executor, Plan, type PlanTask, type Scope, type Wave } from "./plan.ts";
export { apply, commandsFor, createRun, isAboutResult, mainOf, type Step, step } from "./reducer.ts";
export { leaderOf } from "./round.ts";
export { SandboxKind, SandboxSettings } from "./sandbox.ts";
export { slotsOf } from "./schedule.ts";
export { isScripted } from "./script.ts";
export type { Setback } from "./setback.ts";
export {
  type AgentSpec,
  type Agents,
  chainOf,
  DEFAULT_CONCURRENCY,
  DEFAULT_SETTINGS,
  MOST_CANDIDATES,
  type PluginPin,
  RunMode,
  Settings,
} from "./settings.ts";
export { excuse, openProposals, settle } from "./settle.ts";
export { addCall, NO_SPEND, type Spend } from "./spend.ts";
export { ADJUDICATION, CRITIQUE, STAGE_NAMES, type Stage, stagesOf } from "./stages.ts";
export type { Attempt, Candidate, Change, Exchange, RunState, StageReview, TaskState } from "./state.ts";
export type { StopReason } from "./stop-reason.ts";
export { baselineFault } from "./stuck.ts";
export { UsageError } from "./usage-error.ts";
export {
  amendmentsOf,
  caveatsOf,
  coverageOf,
  criteriaMet,
  isSelfReviewed,
  iterationsOf,
  type RunStatus,
  runStatus,
  summaryOf,
  type TaskStatus,
  taskStatus,
} from "./views.ts";
