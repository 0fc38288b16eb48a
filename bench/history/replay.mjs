import { failureOf } from "./processes.mjs";
import { runTwokey } from "./run-twokey.mjs";

/** @import { Clone } from "./clone.mjs" */
/** @import { Commit } from "./commits.mjs" */
/** @import { Reason, Result } from "./run-twokey.mjs" */

/** @typedef {"unattended" | "approved" | "refused" | "not-replayable"} Outcome */
/** @typedef {ReturnType<typeof replay>} Replay */

/**
 * Has twokey make one commit's change from its parent, and says how that ended.
 * @param {Commit} commit
 * @param {{ clone: Clone, home: string, testCommand: string }} where
 */
export function replay(commit, { clone, home, testCommand }) {
  const parentSetupFailure = clone.checkOut(commit.parent, commit.added);
  const start = performance.now();
  const { result, approval } = runTwokey(commit, { project: clone.folder, home, testCommand });
  const seconds = Math.round((performance.now() - start) / 100) / 10;

  const isDone = result.status === "DONE";
  const reason = isDone ? wrongDelivery(clone, commit) : reasonOf(result);
  const setupFailure = isDone ? null : clone.checkOut(commit.id);
  const testFailure = isDone ? null : failureOf(clone.folder, testCommand);
  return {
    commit: commit.id,
    subject: commit.subject,
    editsTest: commit.editsTest,
    outcome: outcomeOf({ reason, approval, testFailure }),
    reason,
    approval,
    amendments: result.amendments ?? [],
    evidence: result.evidence?.level ?? null,
    iterations: result.iterations ?? null,
    seconds,
    runId: result.runId ?? null,
    checks: isDone ? [] : (result.checks ?? []),
    setupFailure: parentSetupFailure ?? setupFailure,
    testFailure,
  };
}

/**
 * @param {{ reason: Reason | null, approval: string | null, testFailure: string | null }} facts
 * @returns {Outcome}
 */
function outcomeOf({ reason, approval, testFailure }) {
  if (testFailure !== null) return "not-replayable";
  if (reason !== null) return "refused";
  return approval === null ? "unattended" : "approved";
}

/**
 * A DONE counts only if it left the commit's tree in the folder.
 * @param {Clone} clone
 * @param {Commit} commit
 * @returns {Reason | null}
 */
function wrongDelivery(clone, commit) {
  const paths = clone.differencesFrom(commit.id);
  if (paths.length === 0) return null;
  return { code: "wrong-delivery", message: `DONE, but the folder differs from the commit at ${paths.join(", ")}` };
}

/**
 * @param {Result} result
 * @returns {Reason}
 */
function reasonOf({ status, reason }) {
  return reason ?? { code: "no-reason", message: `the run is ${status}, and gave no reason` };
}
