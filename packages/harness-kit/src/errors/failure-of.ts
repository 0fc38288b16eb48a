import type { AgentFailure } from "@twokey/core/internal";
import { resetTimeIn } from "./reset-time.ts";

/** An error as an agent or a model's API reports it. */
export interface ReportedError {
  message: string;
  /** The HTTP status. Without one, it is looked for in the message. */
  status?: number;
  /** When a limit lifts, in milliseconds since the epoch. Without it, that is looked for in the message too. */
  resetsAt?: number;
}

const LONGEST_DETAIL = 2000;
const STATUS = /(?:^|\b(?:status|code|http|error)(?: code)?["':=( ]{1,4})([45]\d\d)\b/i;
const REJECTED =
  /not logged in|please (?:run \/login|log ?in|sign in)|(?:invalid|incorrect|missing|no)[ _](?:x-)?api[ _-]key|api[ _]key (?:is )?(?:not valid|invalid|missing|expired)|failed to authenticate|authentication[ _](?:failed|error|required)|unauthorized|unauthenticated|(?:access|refresh|oauth) token (?:has expired|could not be refreshed)/i;
const LIMITED =
  /(?:usage|rate)[ _-]?limit|hit your (?:\w+ )?limit|(?:hour|weekly|daily|session) limit|too many requests|resource[ _](?:has been )?exhausted|quota (?:exceeded|will reset)|exhausted your (?:\w+ )?(?:quota|capacity)/i;
/** A refused connection is not among these: nothing listens there, which is most often a wrong address. */
const DOWN =
  /overloaded|internal server error|service unavailable|bad gateway|gateway time-?out|connection (?:error|reset|closed|lost|dropped)|socket (?:hang up|connection was closed)|stream disconnected|fetch failed|request timed out|ECONNRESET|ETIMEDOUT|EAI_AGAIN|EPIPE|^(?:API Error: )?terminated$/i;
const REFUSED = /ECONNREFUSED|connection ?refused/i;
/** With these, a server says that it will never take such a request. */
const NOT_SUPPORTED = [501, 505];
/** These come as 429 too, but no wait lifts them. */
const UNPAID = /insufficient[ _](?:quota|credits|balance|funds)|credit balance is too low|request too large/i;

/**
 * Tells a rejected key, a limit and an outage from any other error. Use it only on what the agent itself marks as an error:
 * anywhere else, talk of limits and logins is just talk. `remedy` says how to log in.
 */
export function failureOf(error: ReportedError, remedy: string): AgentFailure {
  const detail = error.message.trim().slice(0, LONGEST_DETAIL);
  const status = error.status ?? (Number(STATUS.exec(detail)?.[1]) || undefined);
  // Some providers reject a key, or announce a limit, with a 400 or a 403.
  const says = (pattern: RegExp) => (status === undefined || status === 400 || status === 403) && pattern.test(detail);
  if (status === 401 || says(REJECTED)) return { status: "unauthorized", detail, remedy };
  if ((status === 429 || says(LIMITED)) && !UNPAID.test(detail)) {
    return { status: "limited", detail, resetsAt: error.resetsAt ?? resetTimeIn(detail, Date.now()) };
  }
  const isDown =
    status === undefined
      ? DOWN.test(detail) && !REFUSED.test(detail)
      : status === 408 || (status >= 500 && !NOT_SUPPORTED.includes(status));
  return isDown
    ? { status: "limited", detail, resetsAt: error.resetsAt, isOutage: true }
    : { status: "crashed", detail };
}
