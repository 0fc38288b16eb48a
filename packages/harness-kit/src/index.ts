export type { AgentFailure, Role, Usage } from "@twokey/core";
export { findProgram } from "@twokey/process";
export type { Codec, Decoder, Reading, TurnResult } from "./cli/codec.ts";
export { runCli } from "./cli/run-cli.ts";
export type { AgentEvent, Harness, TurnOutcome, TurnRequest } from "./harness.ts";
export { runTurn } from "./run-turn.ts";
