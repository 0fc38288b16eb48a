export type { Role, Usage } from "@twokey/core";
export type { AgentFailure, Session } from "@twokey/core/internal";
export {
  excerptText,
  findProgram,
  LogFile,
  mayWrite,
  type ProcessResult,
  runProcess,
  watchLimits,
} from "@twokey/process";
export { type CliAgent, cliHarness } from "./cli/cli-harness.ts";
export type { Codec, Decoder, Reading, TurnResult } from "./cli/codec.ts";
export { runCli } from "./cli/run-cli.ts";
export { withoutFlags } from "./cli/without-flags.ts";
export { type ConformanceCheck, conformanceChecks } from "./conformance/checks.ts";
export { type RecordedCli, type Recording, recordedCli } from "./conformance/recorded-cli.ts";
export type { ConformanceSubject, Scene, Stage } from "./conformance/subject.ts";
export { failureOf, type ReportedError } from "./errors/failure-of.ts";
export type {
  AgentEvent,
  Confinement,
  Harness,
  HarnessOptions,
  HarnessPlugin,
  TurnOutcome,
  TurnRequest,
} from "./harness.ts";
export { findPlugin, type PluginPlaces } from "./plugins/find-plugin.ts";
export { loadPlugin } from "./plugins/load-plugin.ts";
export { appendText } from "./reply.ts";
export { runTurn } from "./run-turn.ts";
export { diagnoseCommand } from "./shell/diagnose-command.ts";
export { streamTurn } from "./stream-turn.ts";
export { addUsage, usageSince } from "./usage.ts";
