export type { ContractSource } from "@twokey/contract";
export { type AgentSpec, type Settings, UsageError } from "@twokey/core";
export type { Host, LogLevel, Progress, SealAnswer, SealPreview } from "./host.ts";
export type { RunResult, RunSummary } from "./report/result.ts";
export { previewRun, type ResumeRequest, type RunRequest, resumeRun, startRun } from "./run.ts";
export { listRuns, type RunQuery, showRun } from "./runs.ts";
