import { RequestError } from "@agentclientprotocol/sdk";
import {
  type AgentFailure,
  excerptText,
  failureOf,
  type ProcessResult,
  type TurnRequest,
  type TurnResult,
} from "@twokey/harness-kit";
import * as z from "zod";
import type { Greeting } from "./session.ts";

const AUTH_REQUIRED = -32000;
const METHOD_NOT_FOUND = -32601;
const LAST_WORDS_LENGTH = 1000;
const NOT_ACP = "Check that the command starts the agent in its ACP mode.";

/** How a turn that the agent saw to its end is counted. */
export function resultOf(stopReason: string, reply: string, access: TurnRequest["access"]): TurnResult {
  // A worker that ran out of steps has work to be judged. Any other reply would be unfinished.
  const isComplete = stopReason === "end_turn" || (stopReason === "max_turn_requests" && access === "write");
  if (isComplete) return { status: "completed", reply };
  return { status: "crashed", detail: `the agent stopped for the reason "${stopReason}". ${reply.slice(-500)}`.trim() };
}

/** An error that the agent answered with, or that we found in its answers. */
export function failureOfError(error: unknown, greeting: Greeting | undefined): AgentFailure {
  const hint = greeting ? "" : `. ${NOT_ACP}`;
  if (error instanceof z.ZodError) {
    return { status: "crashed", detail: `the agent's answer breaks the protocol: ${z.prettifyError(error)}${hint}` };
  }
  if (!(error instanceof RequestError) || error.code === METHOD_NOT_FOUND) {
    return { status: "crashed", detail: (error as Error).message + hint };
  }
  const { code, message, data } = error;
  const detail = data === undefined || data === null ? message : `${message} ${JSON.stringify(data)}`;
  const ways = greeting?.authMethods.map(({ name, description }) => description ?? name) ?? [];
  const remedy = `Log in with the agent itself, or correct its key.${ways.length > 0 ? ` It offers: ${ways.join("; ")}` : ""}`;
  // Some agents pass the model's HTTP status on as the code.
  const failure = failureOf({ message: detail, status: code >= 400 && code < 600 ? code : undefined }, remedy);
  // The code for a missing login is also JSON-RPC's first for any server error, so the words must agree.
  const needsLogin =
    failure.status === "crashed" && code === AUTH_REQUIRED && /auth|log ?in|key|credential/i.test(detail);
  return needsLogin ? { ...failure, status: "unauthorized", remedy } : failure;
}

/** A process that ended before its turn did. */
export function failureOfExit({ end, stdout, stderr }: ProcessResult, hasGreeted: boolean): AgentFailure {
  if (end.kind === "cancelled") return { status: "cancelled" };
  if (end.kind === "timed-out") return { status: "timed-out", limit: end.limit };
  if (end.kind === "not-started") return { status: "crashed", detail: end.message };
  const how = end.kind === "exited" ? `exited with code ${end.code}` : `was killed by ${end.signal}`;
  const summary = `the agent ${how} before ${hasGreeted ? "its turn ended" : `it spoke ACP. ${NOT_ACP}`}`;
  const lastWords = Object.entries(hasGreeted ? { stderr } : { stderr, stdout }).flatMap(([stream, output]) => {
    const text = excerptText(output).trim().slice(-LAST_WORDS_LENGTH);
    return text ? [`${stream}: ${text}`] : [];
  });
  return { status: "crashed", detail: [summary, ...lastWords].join("\n") };
}
