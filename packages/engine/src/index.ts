export { ContractSource, type PlanSource } from "@twokey/contract";
export { type AgentSpec, Settings, UsageError } from "@twokey/core";
export type { ApprovalPreview, CommandsPreview, PlanPreview, SealPreview } from "@twokey/core/internal";
export {
  followRun,
  listRuns,
  noteRun,
  questionOf,
  type RunResult,
  type RunSummary,
  respond,
  sessionsOf,
  showRun,
  stopRun,
} from "@twokey/runs";
export { type Logged, type Question, Response } from "@twokey/runs/internal";
export {
  type ChangeRequest,
  type ReceiptRequest,
  type VerifyHost,
  type VerifyResult,
  verifyChange,
  verifyReceipt,
} from "@twokey/verify";
export type { CustomRung } from "@twokey/verify/internal";
export type { RunQuery } from "@twokey/workspace/internal";
export { openWorkshop, type Workshop } from "./cluster/workshop.ts";
export type { Dispatcher } from "./dispatcher.ts";
export type { Host, PlanAnswer, Progress, SealAnswer } from "./host.ts";
export {
  type QueueEntry,
  type QueueHost,
  type QueueItem,
  type QueueRequest,
  runQueue,
  showQueue,
} from "./queue/queue.ts";
export type { RunRequest } from "./request/request.ts";
export { previewRun, type ResumeRequest, resumeRun, startRun } from "./run.ts";
