import { type RunState, UsageError } from "@twokey/core";
import { type DeliveryOptions, listOf, mainOf, summaryOf } from "@twokey/core/internal";
import { commitChange, findProject, Store, Worktree, named as worktrees } from "@twokey/workspace";
import {
  CommitRecord,
  commitOnto,
  commitToNewBranch,
  type RunLocation,
  readRecord,
  storeFolder,
} from "@twokey/workspace/internal";
import { withoutIgnoredArtifacts } from "../change/artifacts.ts";
import { ownChange } from "../change/own-change.ts";
import type { Journal } from "../log/journal.ts";
import { owesDelivery } from "../result/delivery.ts";
import { describeRun } from "../result/result.ts";
import { secretsOf } from "../secrets.ts";
import { findForge, openPullRequest, requireNothingToCarry } from "./pull-request.ts";
import { pullRequestText } from "./pull-request-text.ts";
import { requireConsent, unpushed } from "./unpushed.ts";

interface Delivering {
  location: RunLocation;
  journal: Pick<Journal, "state" | "record">;
  /** Runs a write to the user's repository under the lock of their folder. */
  withFolder<Result>(use: () => Promise<Result>): Promise<Result>;
  /** The folder has just been given the work. */
  isCurrent?: boolean;
  signal?: AbortSignal;
}

/**
 * Throws a `UsageError` if a result could not be delivered from this folder. `base` is the commit that the run builds
 * on, and `isCopied` says that a new worktree is about to be made from the folder.
 */
export async function requireDeliverable(
  folder: string,
  options: DeliveryOptions,
  { base = "HEAD", isCopied = false } = {},
): Promise<void> {
  const { commit, pr, branch } = options;
  if (!commit && !pr && !branch) return;
  const { root, isRepository } = await findProject(folder);
  if (!isRepository)
    throw new UsageError(
      `${branch ? "a branch for each change" : pr ? "--pr" : "--commit"} needs a git repository, and ${root} is not one; run \`git init\``,
    );
  if (!pr) return;
  const { remote } = await findForge(root);
  if (isCopied) await requireNothingToCarry(root);
  await requireConsent({ root, remote }, base, options);
}

/** Makes what is still owed. A failure is logged, and never undoes the verdict. The caller holds the run's lock. */
export async function deliver(run: Delivering): Promise<void> {
  const { location, journal, withFolder } = run;
  if (!owesDelivery(location, journal.state)) return;
  const store = new Store(storeFolder(location.projectFolder));
  const named = readRecord(location.folder, CommitRecord);
  try {
    if (!journal.state.delivery.commit) {
      const made = await withFolder(() => commit(run, store, named));
      if (!made) return;
      journal.record({ type: "commit.made", at: Date.now(), ...made });
    }
    if (journal.state.delivery.asked.pr)
      journal.record({ type: "pull-request.opened", at: Date.now(), ...(await propose(run, store, named)) });
  } catch (error) {
    journal.record({
      type: "delivery.failed",
      at: Date.now(),
      error: error instanceof Error ? error.message : String(error),
    });
  }
}

/** Undefined for a run that changed nothing. */
async function commit({ journal: { state }, isCurrent }: Delivering, store: Store, named: CommitRecord | undefined) {
  const { runId, project, folder, head } = state;
  if (folder?.isUndone)
    throw new Error(`the run was undone; \`twokey runs undo ${runId} --redo\` brings its work back`);
  if (named && !worktrees.isCheckout(named.path)) throw new Error("its checkout is gone");
  const { start, judged, mixed, ...plan } = await changeOf(store, state);
  // In a checkout no worker commits to the branch, so whatever is new on it is someone's to keep.
  if (named && (state.inFolder || (await worktrees.isAtBase(named, { base: named.base, runId })))) {
    const made = await worktrees.commitNamed(named, store, {
      ...plan,
      base: named.base,
      copied: named.copied,
      start: start.original ?? start.tree,
      verified: plan.to,
      isCurrent: isCurrent || (await new Worktree(project, store).snapshot(start)) === judged,
    });
    return { commit: made, branch: named.branch, leftOut: [] };
  }
  if (plan.from === plan.to) return undefined;
  if (mixed.length > 0) return separated<never>({ entangled: mixed });
  const { branch } = state.delivery.asked;
  return separated(
    await (branch
      ? commitToNewBranch(project.root, store, { ...plan, parent: head?.commit, branch })
      : commitChange(project.root, store, { ...plan, head })),
  );
}

async function propose(
  { location, journal: { state }, signal }: Delivering,
  store: Store,
  named: CommitRecord | undefined,
) {
  const { asked, commit: made } = state.delivery;
  if (!made) throw new Error("there is no commit");
  const root = named?.origin ?? state.project.root;
  const base = named ? undefined : asked.branch ? state.head?.branch : made.branch;
  const forge = { root, remote: (await findForge(root, base)).remote };
  const parent = state.head ? state.head.commit : `${made.commit}^`;
  await requireConsent(forge, named ? await worktrees.forkPoint(named, made.commit) : parent, asked);
  // What the user has committed since Seal and has not pushed stays theirs.
  const isAlone = named || (await unpushed(forge, `${made.commit}^`, parent)).length === 0;
  const plan = isAlone ? undefined : { ...(await changeOf(store, state)), parent, like: made.commit };
  const { redact } = await secretsOf(state, store);
  const result = await describeRun(location, state, { isLive: false });
  return openPullRequest({
    ...forge,
    commit: plan ? separated(await commitOnto(root, store, plan)).commit : made.commit,
    branch: ((named || asked.branch) && made.branch) || `twokey/run-${state.runId}`,
    base,
    body: redact(pullRequestText(result, made.leftOut)),
    signal,
  });
}

/** The run's own change, and what its commit says. */
async function changeOf(store: Store, state: RunState) {
  const [change, seal] = [await ownChange(store, state), mainOf(state)?.seal];
  if (!change || !seal) throw new Error("the run has no work");
  const { redact } = await secretsOf(state, store);
  return {
    runId: state.runId,
    goal: redact(state.planning?.plan?.wave?.commitMessage ?? state.goal),
    summary: summaryOf(state),
    contractHash: seal.contractHash,
    start: seal.start,
    judged: change.whole,
    from: change.from,
    to: await withoutIgnoredArtifacts(store, state, change.whole),
    mixed: change.mixed,
  };
}

function separated<Made extends { commit: string }>(made: Made | { entangled: string[] }): Made {
  if ("commit" in made) return made;
  throw new Error(`the run's change cannot be separated from your own edits to ${listOf(made.entangled)}`);
}
