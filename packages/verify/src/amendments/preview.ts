import type { LadderResult, ObjectId, TaskState } from "@twokey/core";
import { type ApprovalPreview, describeProposal, openProposals, type Proposal } from "@twokey/core/internal";
import { boundedDiff, type Store, withDraftStore } from "@twokey/workspace";

const DIFF_BUDGET = 200_000;

interface Trees {
  from: ObjectId;
  to: ObjectId;
}

/** What a task's open proposals ask of a person. */
export async function previewApproval(store: Store, task: TaskState): Promise<ApprovalPreview> {
  const { id, child, seal, attempt, summary } = task;
  const trees = seal && attempt && { from: seal.start.tree, to: attempt.tree };
  return { ...(child && { task: id }), ...(await previewProposals(store, trees, attempt?.ladder)), summary };
}

export async function previewProposals(store: Store, trees?: Trees, ladder?: LadderResult): Promise<ApprovalPreview> {
  const proposals = openProposals(ladder);
  // The verdict stands without its snapshots, should someone have cleared them away.
  const diff = trees ? await testDiff(store, trees, proposals, ladder?.protectedEdits).catch(() => "") : "";
  return { proposals: proposals.map((proposal) => ({ ...proposal, message: describeProposal(proposal) })), diff };
}

/** The files in question first, and then every other protected file that has changed. */
async function testDiff(
  store: Store,
  { from, to }: Trees,
  proposals: readonly Proposal[],
  protectedEdits: readonly string[] = [],
): Promise<string> {
  const asked = new Set(proposals.flatMap(({ path, how, failed }) => (how === "set-aside" || !failed ? [] : path)));
  if (asked.size === 0) return "";
  const shown = new Set([...asked, ...protectedEdits]);
  const changes = (await store.changes(from, to)).filter(({ path }) => shown.has(path));
  // `runs show` comes here too, and must write nothing to the store.
  const patches = await withDraftStore(store.dir, async (draft) => {
    const edited = await draft.patch(from, new Map(changes.map(({ path, after }) => [path, after])));
    return boundedDiff(
      draft,
      { from, to: edited },
      { budget: DIFF_BUDGET, weight: (path) => (asked.has(path) ? 4 : 1) },
    );
  });
  return patches
    .toSorted((a, b) => Number(asked.has(b.path)) - Number(asked.has(a.path)))
    .map(({ path, text, whole, lines }) => (whole || !lines ? text : `${text}\n[${path} is cut here]\n`))
    .join("");
}
