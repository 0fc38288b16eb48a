export type { ContractSource, PlanSource } from "@twokey/contract";
export { type AgentSpec, type DeliveryOptions, type Settings, UsageError } from "@twokey/core";
export { Secrets } from "@twokey/workspace";
export type { VerifyHost } from "./check/check.ts";
export type { VerifyResult } from "./check/result.ts";
export { type ChangeRequest, verifyChange } from "./check/verify-change.ts";
export type { Dispatcher } from "./cluster/protocol.ts";
export { openWorkshop, type Workshop } from "./cluster/workshop.ts";
export type { Question, Response } from "./control/messages.ts";
export { noteRun, questionOf, respond, stopRun } from "./control/remote.ts";
export { type ApplyRequest, applyRun, type UndoRequest, type UndoResult, undoRun } from "./folder/undo.ts";
export { followRun, type Logged } from "./follow.ts";
export type {
  AgentCall,
  ApprovalPreview,
  CommandsPreview,
  Host,
  LogLevel,
  PlanAnswer,
  Progress,
  SealAnswer,
  SealPreview,
} from "./host.ts";
export { diffRun, type RunDiff } from "./manage/diff.ts";
export { type PruneRequest, type PruneResult, pruneRuns } from "./manage/prune.ts";
export { cachedRuns } from "./manage/summary-cache.ts";
export { exportRun, type Trajectory } from "./manage/trajectory.ts";
export type { PlanPreview } from "./plan/preview.ts";
export { type ReceiptRequest, verifyReceipt } from "./receipt/verify-receipt.ts";
export { type Difference, type Replay, replayRun } from "./record/replay.ts";
export { type RecordRequest, type WrittenRecord, writeRecord } from "./record/write.ts";
export { fenced, inert, section } from "./report/markdown.ts";
export type { RunResult, RunSummary } from "./report/result.ts";
export { describeRights } from "./report/rights.ts";
export { stopMessage } from "./report/stop-message.ts";
export { clip, counted, oneLine, plain } from "./report/text.ts";
export { previewRun, type ResumeRequest, type RunRequest, resumeRun, startRun } from "./run.ts";
export { listRuns, type RunQuery, showRun } from "./runs.ts";
export type { SessionEvent } from "./sessions/format.ts";
export { type AgentSession, type RunSessions, type SessionSummary, sessionsOf } from "./sessions/sessions.ts";
export { type IngestRequest, type IngestResult, ingestSpawnDir } from "./spawn/standalone.ts";
export { stateFolder } from "./state/layout.ts";
export { type RunReading, RunView } from "./views/run-view.ts";
export { draftWave } from "./waves/draft.ts";
export { listWaveRuns } from "./waves/runs.ts";
export { listWorktrees, removeWorktree, type WorktreeRemoval, type WorktreeSummary } from "./worktrees/manage.ts";
