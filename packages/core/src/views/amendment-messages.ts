import type { Amendment, Proposal } from "../schema/amendment.ts";
import type { Evidence } from "../schema/evidence.ts";
import { listOf } from "../text/words.ts";

export const FAILURE_WORDS: Record<NonNullable<Proposal["failed"]>, string> = {
  assertion: "assertion",
  "did-not-load": "did not load",
  gone: "gone",
  "no-report": "no report",
};

const DEEDS: Record<Proposal["how"], string> = {
  change: "changed",
  loosen: "loosened",
  remove: "removed",
  "set-aside": "set aside",
  add: "adds a secret",
};

const PERSON_ONLY: Record<Exclude<Proposal["personOnly"], "landed-task" | "secret" | undefined>, string> = {
  "red-at-seal": "it did not pass at Seal, so it is the bar itself",
  "runner-unproven": "under it, twokey could not see the check go red when a test was broken on purpose",
  disarms: "it tampers with the assertions",
  "other-checks": "the contract's other checks may depend on it",
  "new-files": "the check passes only with files that the change adds",
};

/** A proposal that has no leave, and why not, as a phrase. */
export function describeProposal({ path, test, how, personOnly }: Proposal): string {
  const subject = test === undefined || test === path ? path : `"${test}"${path && ` in ${path}`}`;
  if (how === "set-aside") return `${subject} failed at Seal, and still does`;
  if (personOnly === "secret") return `${subject} adds a secret`;
  if (personOnly === "landed-task") return `${test} passed when it landed, and no longer do`;
  if (personOnly) return `${subject} is ${DEEDS[how]}, and ${PERSON_ONLY[personOnly]}`;
  if (how === "loosen") return `${subject} no longer asserts all that it did, and passes on the old source too`;
  return `${subject} is ${DEEDS[how]}, and the arbiter has not allowed that`;
}

export function describeAmendment({ path, tests, how, by, because }: Amendment): string {
  const subject = tests.length > 0 ? `${quoted(tests)}${path && ` in ${path}`}` : path;
  const leave = by === "person" ? "approved by a person" : `allowed by the arbiter, for "${because}"`;
  return `${subject}: ${DEEDS[how]}, ${leave}`;
}

/** What speaks for the goal, as a sentence. */
export function describeEvidence({ level, tests, checks }: Evidence): string {
  if (level === "reviewed")
    return "No test or check fails without the change, so only the reviewer speaks for the goal.";
  const names = listOf([...tests.map((test) => `"${test}"`), ...checks.map((check) => `\`${check}\``)], 3);
  return `${names} ${tests.length + checks.length > 1 ? "fail without the change and pass" : "fails without the change and passes"} with it.`;
}

function quoted(tests: readonly string[]): string {
  return listOf(tests.map((test) => `"${test}"`));
}
