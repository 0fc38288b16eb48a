import { UsageError } from "@twokey/core";
import { describeCheck, describeFinding, type Precedent } from "@twokey/core/internal";
import { boundedDiff, Store } from "@twokey/workspace";
import type { RunQuery } from "@twokey/workspace/internal";
import { showRun } from "./list.ts";

const DIFF_BUDGET = 30_000;
const MOST_REMARKS = 30;

/** What a run that follows this one is told of it. */
export async function precedentOf(query: RunQuery, place: { home?: string }): Promise<Precedent> {
  const { runId, goal, status, reason, contract, review, notes, snapshots, changes, isUndone } = await showRun(
    query,
    place,
  );
  if (goal === null || !contract) throw new UsageError(`run ${runId} cannot be followed: ${reason?.message}`);
  if (status === "RUNNING") throw new UsageError(`run ${runId} is still running; wait for it, or stop it first`);
  const patches =
    snapshots && changes.length > 0 && !isUndone
      ? await boundedDiff(
          new Store(snapshots.gitDir),
          { from: snapshots.start, to: snapshots.latest },
          { budget: DIFF_BUDGET, weight: () => 1 },
        )
      : [];
  // What is shown comes before the bare names, of which there may be more than fit.
  const own = new Set(changes.map(({ path }) => path));
  const diff = patches
    .filter(({ path }) => own.has(path))
    .toSorted((a, b) => Number(a.text === "") - Number(b.text === ""))
    .map(({ path, change, text, whole }) => (whole ? text : `${text}\n[${path}, ${change}: cut]\n`))
    .join("");
  const answered = notes.filter(({ answer }) => answer !== undefined).map(({ message }) => message);
  return {
    runId,
    goal,
    outcome: [status, reason?.message, isUndone && "The user has since undone its change."].filter(Boolean).join(". "),
    checks: contract.checks.map(describeCheck),
    remarks: [...(review?.findings ?? []).map(describeFinding), ...answered].slice(0, MOST_REMARKS),
    diff: diff.slice(0, 2 * DIFF_BUDGET),
  };
}
