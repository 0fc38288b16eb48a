import { type AgentFailure, failureOf } from "@twokey/harness-kit";
import type { Fault } from "./events.ts";

const REMEDY = "Run `opencode auth login`, or set your provider's API key.";
const UNEXPLAINED = /^Unexpected server error/;
const STREAM_ERROR =
  /^timestamp=\S+ level=ERROR .{0,100}message="stream error" .{0,1000}? error\.error="(?:AI_\w+: )?((?:[^"\\]|\\.){0,2000})/;

export function failureOfFault({ name, data = {} }: Fault): AgentFailure {
  const { message = `opencode failed with ${name ?? "an error"}`, statusCode: status, responseBody = "" } = data;
  if (name === "ProviderAuthError") return { status: "unauthorized", detail: message, remedy: REMEDY };
  // This is all that it says about a model that it does not know, or whose provider has no login.
  if (UNEXPLAINED.test(message)) {
    return { status: "crashed", detail: `${message} Check that \`opencode models\` lists the model. ${REMEDY}` };
  }
  const seconds = Number(data.responseHeaders?.["retry-after"]);
  const resetsAt = seconds > 0 ? Date.now() + seconds * 1000 : undefined;
  // Only the body tells an empty account from a rate limit, or says when a plan's limit lifts.
  return failureOf({ message: `${message}\n${responseBody}`, status, resetsAt }, REMEDY);
}

/** A failed request of the main model, which OpenCode may wait a long time to try again. The log gives no status. */
export function failureInLog(line: string): Extract<AgentFailure, { status: "limited" }> | undefined {
  const message = STREAM_ERROR.exec(line)?.[1];
  if (message === undefined || line.includes(" small=true ")) return undefined;
  const failure = failureOf({ message }, REMEDY);
  return failure.status === "limited" ? failure : { status: "limited", detail: message, isOutage: true };
}
