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
/** These come as 429 too, but no wait lifts them. */
const UNPAID = /insufficient[ _](?:quota|credits|balance|funds)|credit balance is too low|request too large/i;

/**
 * Tells a rejected key and a limit from any other error. Use it only on what the agent itself marks as an error:
 * anywhere else, talk of limits and logins is just talk. `remedy` says how to log in.
 */
export function failureOf(error: ReportedError, remedy: string): AgentFailure {
  const detail = error.message.trim().slice(0, LONGEST_DETAIL);
  const status = error.status ?? (Number(STATUS.exec(detail)?.[1]) || undefined);
  // Some providers reject a key, or announce a limit, with a 400 or a 403.
  const says = (pattern: RegExp) => (status === undefined || status === 400 || status === 403) && pattern.test(detail);
  if (status === 401 || says(REJECTED)) return { status: "unauthorized", detail, remedy };
  if ((status === 429 || status === 529 || says(LIMITED)) && !UNPAID.test(detail)) {
    return { status: "limited", detail, resetsAt: error.resetsAt ?? resetTimeIn(detail, Date.now()) };
  }
  return { status: "crashed", detail };
}
