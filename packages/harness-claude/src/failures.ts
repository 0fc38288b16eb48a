import { type AgentFailure, failureOf } from "@twokey/harness-kit";
import type { ResultEvent, RetryEvent } from "./events.ts";

/** What earlier events said that helps to explain a failure. */
export interface Clues {
  /** Where the API key came from; `none` for a login. */
  keySource?: string;
  /** The kind of error that the latest message reported. */
  error?: string;
  /** When the limit in force ends, in milliseconds since the epoch. */
  resetsAt?: number;
}

const STATUS_OF_ERROR: Readonly<Record<string, number>> = { authentication_failed: 401, rate_limit: 429 };
const RENEWABLE_KEY_SOURCES = ["none", "apiKeyHelper"];
const LONGEST_RETRY_DELAY_MS = 60_000;

/** Only for a result that the CLI marks as an error: anywhere else, talk of limits and logins is just talk. */
export function failureOfResult(result: ResultEvent, clues: Clues): AgentFailure {
  const message = result.result || result.errors?.join("\n") || `claude ended with ${result.subtype}`;
  const status = STATUS_OF_ERROR[clues.error ?? ""] ?? result.api_error_status;
  return failureOf({ message, status, resetsAt: clues.resetsAt }, remedyFor(clues));
}

/** The reason not to wait for a retry that the CLI announced. Left alone, it retries even a 401 for three minutes. */
export function failureOfRetry(retry: RetryEvent, clues: Clues): AgentFailure | undefined {
  const { error_status: status, attempt, retry_delay_ms: delay = 0 } = retry;
  // An expired login is renewed on the first retry.
  const mayRenew = attempt === 1 && RENEWABLE_KEY_SOURCES.includes(clues.keySource ?? "");
  if (status === 401 && !mayRenew) {
    return { status: "unauthorized", detail: "claude could not authenticate (HTTP 401)", remedy: remedyFor(clues) };
  }
  // A long, silent wait would look like a hang, and cost an iteration.
  if (status === 429 && delay > LONGEST_RETRY_DELAY_MS) {
    return { status: "limited", detail: "claude is rate limited (HTTP 429)", resetsAt: Date.now() + delay };
  }
  return undefined;
}

function remedyFor({ keySource }: Clues): string {
  return keySource === "ANTHROPIC_API_KEY"
    ? "Correct ANTHROPIC_API_KEY, or unset it and run `claude auth login`."
    : "Run `claude auth login`, or set ANTHROPIC_API_KEY.";
}
