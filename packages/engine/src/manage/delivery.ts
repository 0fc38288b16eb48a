import { mainOf, type RunState, summaryOf, UsageError } from "@twokey/core";
import { listOf } from "@twokey/verify";
import { commitChange, findProject, Store } from "@twokey/workspace";
import type { RunQuery } from "../runs.ts";
import { secretRedactor } from "../sessions/redact.ts";
import { findRun, type RunLocation, stateFolder, storeFolder } from "../state/layout.ts";
import { lockProject } from "../state/lock.ts";
import { CommitRecord, readRecord } from "../state/worktree-records.ts";
import { subjectOf } from "../worktrees/commit.ts";
import { listWorktrees } from "../worktrees/manage.ts";
import { ownChange, readState } from "./own-change.ts";
import { findForge, openPullRequest, requireNothingToCarry } from "./pull-request.ts";
import { type RecordOf, readRunRecord, writeRunRecord } from "./records.ts";

/** What is to be done with a run's result. `pr` implies `commit`. `notify` is only kept here, for the host to run. */
export type Wishes = RecordOf<"delivery">["wishes"];

type Place = { home?: string };

/** Throws a `UsageError` if these wishes could not be met from this folder. Call it before any spend. */
export async function requireDeliverable(cwd: string, { commit, pr }: Wishes, worktree?: string): Promise<void> {
  if (!commit && !pr) return;
  const { root, isRepository } = await findProject(cwd);
  if (!isRepository)
    throw new UsageError(
      `${pr ? "--pr" : "--commit"} needs a git repository, and ${root} is not one; run \`git init\``,
    );
  if (!pr) return;
  await findForge(root);
  const isNew = worktree !== undefined && !(await listWorktrees({ cwd })).some(({ name }) => name === worktree);
  if (isNew) await requireNothingToCarry(root);
}

export function wishesOf({ id, cwd }: RunQuery, { home }: Place = {}): Wishes {
  return readRunRecord(findRun(stateFolder(home), cwd, id), "delivery")?.wishes ?? {};
}

/** Keeps the wishes with the run, for `deliverRun` and for a resume. */
export function keepWishes({ id, cwd, wishes }: RunQuery & { wishes: Wishes }, { home }: Place = {}): void {
  const location = findRun(stateFolder(home), cwd, id);
  writeRunRecord(location, "delivery", { ...readRunRecord(location, "delivery"), version: 1, wishes });
}

/**
 * Does what is still owed of a DONE run's wishes. A failure goes into the result's `delivery`, and never undoes the
 * verdict. `describe` gives a pull request's text.
 */
export async function deliverRun(
  { id, cwd, describe }: RunQuery & { describe(leftOut: readonly string[]): string },
  { home, signal }: Place & { signal?: AbortSignal } = {},
): Promise<void> {
  const location = findRun(stateFolder(home), cwd, id);
  const found = readRunRecord(location, "delivery");
  if (!found?.wishes.commit && !found?.wishes.pr) return;
  const record: RecordOf<"delivery"> = { ...found, error: undefined };
  try {
    const state = readState(location);
    if (state.status !== "done") return;
    const named = readRecord(location.folder, CommitRecord);
    if (named && !named.commit) throw new Error(named.error ?? "the worktree's commit was not made");
    if (named) Object.assign(record, { commit: named.commit, branch: named.branch });
    else if (!record.commit) Object.assign(record, await commitOwn(location, state));
    if (record.wishes.pr && record.commit && !record.pullRequest) {
      record.pullRequest = await openPullRequest({
        root: named?.origin ?? state.project.root,
        commit: record.commit,
        branch: named?.branch ?? `twokey/run-${location.runId}`,
        base: named ? undefined : record.branch,
        body: describe(record.leftOut ?? []),
        signal,
      });
    }
  } catch (error) {
    record.error = error instanceof Error ? error.message : String(error);
  }
  writeRunRecord(location, "delivery", record);
}

/** Makes no commit for a run that changed nothing. */
async function commitOwn(
  location: RunLocation,
  state: RunState,
): Promise<{ commit?: string; branch?: string; leftOut?: string[] }> {
  const { runId, projectFolder } = location;
  if (readRunRecord(location, "undo")?.isUndone)
    throw new Error(`the run was undone; \`twokey runs undo ${runId} --redo\` brings its work back`);
  const unlock = await lockProject(projectFolder, runId);
  try {
    const store = await Store.create(storeFolder(projectFolder));
    const [change, seal] = [await ownChange(store, state), mainOf(state)?.seal];
    if (!change || !seal || change.from === change.applied) return {};
    const { from, applied: to, mixed } = change;
    const plan = {
      runId,
      goal: secretRedactor()(subjectOf(state)),
      summary: summaryOf(state),
      contractHash: seal.contractHash,
      from,
      to,
    };
    const made = mixed.length > 0 ? { entangled: mixed } : await commitChange(state.project.root, store, plan);
    if ("commit" in made) return made;
    throw new Error(`the run's change cannot be separated from your own edits to ${listOf(made.entangled)}`);
  } finally {
    unlock();
  }
}
