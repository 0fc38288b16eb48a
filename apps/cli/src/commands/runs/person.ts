import { UsageError } from "@twokey/core";

/** Agents that twokey starts have `TWOKEY_ROLE` set. */
export function requirePerson(deed: string): void {
  if (process.env.TWOKEY_ROLE)
    throw new UsageError(`an agent cannot ${deed}; a person must run this in a terminal of their own`);
}
