export { AgentFailure, Role, Session, Usage } from "./agent.ts";
export { exhaustedBudget } from "./budget.ts";
export { spendOf } from "./calls.ts";
export type { Command } from "./commands.ts";
export { Contract, ContractSource } from "./contract.ts";
export { type CostTable, costOf } from "./cost-table.ts";
export { type EventOf, type Project, RunEvent, type Start, type TaskSpec } from "./events.ts";
export {
  type Baseline,
  type Caveat,
  type Divergence,
  type FileChange,
  Finding,
  firstNotGreen,
  type LadderResult,
  type Review,
  type RollCallFault,
  type RungFault,
  type RungResult,
  reviewStatus,
  type TestTally,
  type Turn,
} from "./evidence.ts";
export { MAIN_TASK, type ObjectId, type RunId, type Sha256, type TaskId } from "./ids.ts";
export { vetoOf } from "./keys.ts";
export { maskVolatile } from "./mask.ts";
export { apply, commandsFor, createRun, type Step, step } from "./reducer.ts";
export { type AgentSpec, type Agents, chainOf, DEFAULT_SETTINGS, type PluginPin, Settings } from "./settings.ts";
export { addCall, NO_SPEND, type Spend } from "./spend.ts";
export type { Attempt, RunState, TaskState } from "./state.ts";
export type { StopReason } from "./stop-reason.ts";
export { UsageError } from "./usage-error.ts";
export { caveatsOf, isSelfReviewed, type RunStatus, runStatus, type TaskStatus, taskStatus } from "./views.ts";
