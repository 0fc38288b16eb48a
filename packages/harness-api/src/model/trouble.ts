import { type AgentFailure, failureOf } from "@twokey/harness-kit";
import { APICallError } from "ai";
import * as z from "zod";
import type { Endpoint } from "../settings/endpoint.ts";
import { redact } from "../settings/key.ts";
import { BrokenAnswer } from "./ask.ts";

/** A request that failed: what may help, and how the turn ends if nothing does. */
export interface Trouble {
  cure?: "retry" | "trim";
  failure: AgentFailure;
}

interface Report {
  message: string;
  status?: number;
  resetsAt?: number;
  isPassing?: boolean;
  isDropped?: boolean;
}

const ServerError = z.object({
  message: z.string(),
  type: z.string().nullish(),
  code: z.union([z.string(), z.number()]).nullish(),
});

const TOO_LONG =
  /context[ _](?:length|window|size|limit)|maximum context|(?:prompt|input) is too long|maximum (?:number of tokens|prompt length|model length)|request[ _]too[ _]large/i;
const CONNECTION_LOST = /^(?:ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(?:SOCKET|CLOSED|RES_CONTENT_LENGTH.*))$/;
/** An error inside a stream has no status of its own. */
const STATUS_OF_KIND: Record<string, number> = {
  authentication_error: 401,
  rate_limit_error: 429,
  rate_limit_exceeded: 429,
  api_error: 500,
  server_error: 500,
  overloaded_error: 529,
};

export function troubleOf(error: unknown, { url, key, keyName }: Endpoint): Trouble {
  // The query is left out, since it may hold a key.
  const { message, status, resetsAt, isPassing, isDropped } = reportOf(error, url.origin + url.pathname);
  const remedy = key ? `Correct ${keyName}.` : "Put a key in a variable, and name that with --api-key-env.";
  const failure = failureOf({ message: redact(message, key), status, resetsAt }, remedy);
  if (failure.status === "unauthorized" || (failure.status === "limited" && !failure.isOutage)) return { failure };
  const detail = "detail" in failure ? failure.detail : message;
  // Some servers answer a prompt that is too long with a 500.
  if (status === 413 || TOO_LONG.test(message)) return { cure: "trim", failure: { status: "crashed", detail } };
  if (failure.status === "limited") return resetsAt ? { failure } : { cure: "retry", failure };
  if (isDropped) return { cure: "retry", failure: { status: "limited", detail, isOutage: true } };
  return isPassing ? { cure: "retry", failure } : { failure };
}

function reportOf(error: unknown, url: string): Report {
  if (error instanceof BrokenAnswer) {
    return {
      message: `${url} gave no whole answer${error.message && `: ${error.message}`}`,
      status: 200,
      isPassing: true,
    };
  }
  // For a stream that it cannot read from the start, the SDK makes up a 500.
  if (APICallError.isInstance(error) && error.responseBody?.startsWith('{"name":"AI_'))
    return reportOf(new BrokenAnswer(error.message.slice(0, 300)), url);
  if (APICallError.isInstance(error) && (error.statusCode ?? 0) >= 300) return refusal(error, url);
  const said = error instanceof Error ? undefined : ServerError.safeParse(error).data;
  if (said) {
    const status = Number(said.code) || STATUS_OF_KIND[`${said.code}`] || STATUS_OF_KIND[`${said.type}`];
    return { message: `${url} reported an error: ${wordsOf(said)}`, status };
  }
  const { code = "", message } = rootCause(error);
  if (code === "ECONNREFUSED") return { message: `${url} refused the connection: is the server running?`, status: 0 };
  return {
    message: `the request to ${url} failed: ${message || code}`,
    status: 0,
    isDropped: CONNECTION_LOST.test(code),
  };
}

function refusal({ statusCode: status, responseHeaders = {}, responseBody, data }: APICallError, url: string): Report {
  const said = z.object({ error: ServerError }).safeParse(data).data?.error;
  const { location } = responseHeaders;
  const words = location
    ? `a redirect to ${location}, which is not followed`
    : said
      ? wordsOf(said)
      : responseBody?.trim();
  return {
    message: `HTTP ${status} from ${url}${words ? `: ${words}` : ""}`,
    status,
    resetsAt: retryTime(responseHeaders),
  };
}

function wordsOf({ message, type, code }: z.infer<typeof ServerError>): string {
  return code || type ? `${message} (${code || type})` : message;
}

function retryTime({ "retry-after": after = "", "retry-after-ms": afterMs }: Record<string, string>) {
  const now = Date.now();
  const time = now + (Number(afterMs) || Number(after) * 1000) || Date.parse(after);
  return time > now ? Math.ceil(time) : undefined;
}

function rootCause(error: unknown): NodeJS.ErrnoException {
  if (!(error instanceof Error)) return new Error(JSON.stringify(error));
  return error.cause instanceof Error && !("code" in error) ? rootCause(error.cause) : error;
}
