import { type AgentFailure, failureOf } from "@twokey/harness-kit";
import type { Fault } from "./events.ts";

const REMEDY = "Run `opencode auth login`, or set your provider's API key.";
const UNEXPLAINED = /^Unexpected server error/;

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
