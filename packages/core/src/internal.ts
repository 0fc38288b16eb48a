// For twokey's own packages. Any release may change it.
export { parseStored } from "./input/format-version.ts";
export { excessOfJson, excessOfText, INPUT_LIMITS, TOO_DEEP, tooManyValues } from "./input/input-limits.ts";
export { mayOverlap } from "./paths/ownership.ts";
export { unaskedOf } from "./policy/arbitration.ts";
export { hasStarted } from "./policy/parent.ts";
export { leaderOf, type Merit, rankingOf } from "./policy/round.ts";
export { type OpenTask, schedule } from "./policy/schedule.ts";
export { slotsOf } from "./reducer/plan-commands.ts";
export { isLanding, mainOf } from "./reducer/reducer.ts";
export { AgentFailure, Session } from "./schema/agent.ts";
export { Allowance, type Amendment, amendmentsIn, approvalsOf, Proposal } from "./schema/amendment.ts";
export {
  checksOf,
  commandsIn,
  DEFAULT_PROBE_POLICY,
  Probe,
  ReviewMethod,
  subjectOf,
  TripwireRule,
} from "./schema/contract.ts";
export { CostTable } from "./schema/cost-table.ts";
export { DeliveryOptions } from "./schema/delivery.ts";
export { Ancestry, Batch, Head, Precedent, Project, Start, TaskSpec, type Untimed } from "./schema/events.ts";
export {
  Answer,
  Baseline,
  Caveat,
  Evidence,
  FileChange,
  firstNotGreen,
  Inconclusive,
  isGrave,
  notableEdits,
  Review,
  RollCallFault,
  RungFault,
  reviewStatus,
  TestTally,
  Trip,
  Turn,
} from "./schema/evidence.ts";
export { FLAKY_REPEATS, preservesBehaviour, repeatsOf } from "./schema/goal.ts";
export { MAIN_TASK, RunId, Sha256 } from "./schema/ids.ts";
export { globOf, Halting, Job, JobPath, Output, Playbook, TemplateSource } from "./schema/job.ts";
export { EVERYONE, isWork, Mail, Note, OPERATOR, type Posted, requireShortNote } from "./schema/note.ts";
export { Objection } from "./schema/objection.ts";
export { Context, Executor, PlanTask, Scope, Wave } from "./schema/plan.ts";
export { RetryReason } from "./schema/retry-reason.ts";
export { SandboxKind, SandboxSettings } from "./schema/sandbox.ts";
export {
  type Agents,
  chainOf,
  completeSettings,
  DEFAULT_CONCURRENCY,
  type GivenSettings,
  MOST_CANDIDATES,
  PluginPin,
  RunMode,
} from "./schema/settings.ts";
export { NO_SPEND, type Spend } from "./schema/spend.ts";
export { ADJUDICATION, STAGE_NAMES, type Stage, stagesOf } from "./schema/stages.ts";
export { overlay, variableIn, variableName, variablesOf } from "./schema/variables.ts";
export { awayOf } from "./state/away.ts";
export { isWaived, tally } from "./state/ballot.ts";
export { type Budgets, exhaustedBudget, type Use } from "./state/budget.ts";
export { spendOf } from "./state/calls.ts";
export { costOf } from "./state/cost.ts";
export { seenBy, settingsUnder, workerFor } from "./state/executor.ts";
export { vetoOf } from "./state/keys.ts";
export { openStage } from "./state/panel.ts";
export { required } from "./state/required.ts";
export { scopeOf } from "./state/scope.ts";
export { isScripted } from "./state/script.ts";
export { excuse, openProposals, settle } from "./state/settle.ts";
export type { Candidate, Change, Exchange, StageReview } from "./state/state.ts";
export { baselineFault } from "./state/stuck.ts";
export { maskVolatile } from "./text/mask-volatile.ts";
export { shellWord, singleQuoted } from "./text/shell-word.ts";
export { clip, counted, formatDuration, listOf } from "./text/words.ts";
export { describeAmendment, describeEvidence, describeProposal, FAILURE_WORDS } from "./views/amendment-messages.ts";
export {
  contractFacts,
  contractOutline,
  criterionLine,
  protectedLines,
  sandboxFacts,
  sealOutline,
} from "./views/contract-outline.ts";
export {
  describeCaveat,
  describeCheck,
  describeDivergence,
  describeFailedCall,
  describeFinding,
  describeObjection,
} from "./views/messages.ts";
export { type Fact, fact, type Line, type Outline } from "./views/outline.ts";
export { planOutline, planSealOutline } from "./views/plan-outline.ts";
export type {
  ApprovalPreview,
  BarPreview,
  CommandsPreview,
  Guard,
  PlanPreview,
  SealPreview,
} from "./views/previews.ts";
export { evidenceFor } from "./views/run-evidence.ts";
export { describeFault, describeProbe, describeRung } from "./views/rung-messages.ts";
export { stageOf, type TaskStage } from "./views/stage.ts";
export {
  amendmentsOf,
  blockingFindings,
  caveatsOf,
  coverageOf,
  criteriaMet,
  isSelfReviewed,
  iterationsOf,
  summaryOf,
  type TaskStatus,
  taskInFocus,
  taskStatus,
} from "./views/status.ts";
export { approvalMessage, describeRetry, stopMessage } from "./views/stop-message.ts";
export { type Span, Timeline } from "./views/timeline.ts";
