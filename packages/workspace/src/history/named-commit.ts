import { stripVTControlCharacters } from "node:util";
import type { ObjectId } from "@twokey/core";
import type { RunId } from "@twokey/core/internal";
import { Git } from "../git/user-git.ts";
import { type NamedWorktree, registrations, requireBranchFree } from "../git/worktree-list.ts";
import type { Store } from "../store/store.ts";
import { stageSnapshot } from "./stage.ts";

export interface CommitPlan {
  runId: RunId;
  goal: string;
  /** The worker's last message. */
  summary?: string;
  contractHash: string;
  /** Where the branch was when the run began. */
  base: string;
  /** The user's folder as it was copied, if the branch had not moved since. */
  copied?: ObjectId;
  start: ObjectId;
  verified: ObjectId;
  /** Whether the checkout still holds the verified tree. */
  isCurrent: boolean;
}

export const RUN_TRAILER = "Twokey-Run";
/** The subject of the commit that holds what the user had not committed. */
export const CARRIED_OVER = "Carry over uncommitted work";
const LONGEST_SUBJECT = 72;
const MOST_COMPARED = 20;

/** Whether the worktree's branch is where it was when the run began, or at the run's own commit. */
export async function isAtBase(
  named: NamedWorktree,
  { base, runId }: Pick<CommitPlan, "base" | "runId">,
): Promise<boolean> {
  const own = new Git(named.path);
  const tip = await own.commitOf(`refs/heads/${named.branch}`);
  if (!tip || tip === base) return true;
  return (await own.line(["rev-list", "--no-walk", `--grep=^${RUN_TRAILER}: ${runId}$`, tip])) !== "";
}

/** The newest commit of the user's own branch that `commit` builds on. */
export async function forkPoint({ origin }: NamedWorktree, commit: string): Promise<string | undefined> {
  return (await new Git(origin).line(["merge-base", "HEAD", commit], { accept: [1] })) || undefined;
}

/** Commits a run's change to the worktree's branch, once however often it is asked, and returns the commit. */
export async function commitNamed(named: NamedWorktree, store: Store, plan: CommitPlan): Promise<string> {
  const own = new Git(named.path);
  const ref = `refs/heads/${named.branch}`;
  const all = await registrations(named.path);
  const tip = await own.commitOf(ref);
  const newestOf = async (run: string) =>
    tip && own.line(["rev-list", "-1", "--first-parent", `--grep=^${RUN_TRAILER}: ${run}`, `${plan.base}..${tip}`]);
  const made = await newestOf(plan.runId);
  if (made && made !== tip) return made;

  requireBranchFree(named, all);
  const isOnBranch = all.some((one) => one.branch === named.branch);
  if (!made && !plan.isCurrent && !(isOnBranch && tip === plan.base))
    throw new Error("the branch and the checkout have both moved on since the run ended");
  const commit = made || (await writeCommits(own, store, plan, await newestOf("")));
  await own.run(["update-ref", "--create-reflog", "-m", `twokey: run ${plan.runId}`, ref, commit, tip ?? ""]);
  if (isOnBranch || plan.isCurrent) {
    await own.run(["symbolic-ref", "-m", `twokey: run ${plan.runId}`, "HEAD", ref]);
    await own.run(["reset", "--quiet", "--mixed"]);
  }
  return commit;
}

/**
 * The newest commit, up to this one, whose content the user's folder holds although its history may not. A merge would
 * trip over that content, so the rest is taken as a patch. Undefined if a merge is the way.
 */
export async function heldByUser({ origin }: NamedWorktree, commit: string): Promise<string | undefined> {
  const user = new Git(origin);
  const fork = await user.line(["merge-base", "HEAD", commit]);
  if (fork === commit) return commit;
  const applies = async (from: string, to: string, ...flags: string[]) => {
    const input = await user.run(["diff-tree", "-p", "--binary", from, to]);
    return user.succeeds(["apply", "--check", ...flags], { input });
  };
  const lineage = await user.line(["rev-list", "--first-parent", `-${MOST_COMPARED}`, `${fork}..${commit}`]);
  for (const held of lineage.split("\n")) {
    if ((await applies(fork, held, "--reverse")) && (held === commit || (await applies(held, commit)))) return held;
  }
  const isStaged = !(await user.succeeds(["diff-index", "--cached", "--quiet", "HEAD"]));
  const edited = new Set(await user.fields(["ls-files", "-z", "--modified"]));
  const changed = await user.fields(["diff-tree", "-r", "-z", "--name-only", fork, commit]);
  const blocksMerge = isStaged || changed.some((file) => edited.has(file));
  return blocksMerge && (await applies(fork, commit)) ? fork : undefined;
}

/** `later` is the commit of a run that began after this one and ended before it. It stays, and holds the start tree. */
async function writeCommits(own: Git, store: Store, plan: CommitPlan, later?: string): Promise<string> {
  let parent = later || plan.base;
  const add = async (snapshot: ObjectId, message: string, since?: ObjectId) => {
    const tree = await stageSnapshot(own, store, { parent, snapshot, since });
    if (tree !== (await own.line(["rev-parse", `${parent}^{tree}`])))
      parent = await own.commit(tree, [parent], message);
  };
  if (!later) {
    if (plan.copied) await add(plan.copied, `${CARRIED_OVER}\n`);
    if (plan.copied !== plan.start) await add(plan.start, "Keep earlier work in the worktree\n");
  }
  await add(plan.verified, messageOf(plan), later ? undefined : plan.start);
  return parent;
}

export function messageOf({
  goal,
  summary,
  contractHash,
  runId,
}: Pick<CommitPlan, "goal" | "summary" | "contractHash" | "runId">): string {
  const text = plain(goal);
  const letters = [...(text.split("\n")[0] ?? "").replace(/^#+\s+/, "").trim()];
  const cut = letters.slice(0, LONGEST_SUBJECT - 1).join("");
  const subject = letters.length > LONGEST_SUBJECT ? `${cut.replace(/\s+\S*$/, "")}…` : letters.join("");
  const trailers = `Twokey-Contract: ${contractHash}\n${RUN_TRAILER}: ${runId}\n`;
  // Quoted, so that no line of it can be read as a trailer.
  const claim = summary
    ? [
        `The worker's own account, which is not verified:\n\n${plain(summary).replace(/^(.?)/gm, (first) => `>${first && ` ${first}`}`)}`,
      ]
    : [];
  return [subject, ...(subject === text ? [] : [text]), ...claim, trailers].join("\n\n");
}

function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .trim();
}
