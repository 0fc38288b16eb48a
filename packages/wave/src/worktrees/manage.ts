import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { listOf, type RunId } from "@twokey/core/internal";
import { named as checkouts, findProject } from "@twokey/workspace";
import {
  CheckoutRecord,
  liveRunsIn,
  occupyFolder,
  projectFolder,
  readRecord,
  removePath,
  stateFolder,
  worktreesFolder,
  writeRecord,
} from "@twokey/workspace/internal";

export interface WorktreeSummary {
  name: string;
  branch: string;
  path: string;
  /** Whether someone deleted its folder. */
  missing: boolean;
  liveRun: RunId | null;
  /** Whether it has uncommitted or untracked files, or commits on a detached HEAD. */
  unsaved: boolean;
  /** The commits of its branch that the HEAD of `cwd` lacks. */
  ahead: number;
}

export interface WorktreeRemoval extends Pick<WorktreeSummary, "name" | "branch" | "path"> {
  /** The ref that keeps its unsaved work, and where any repositories inside it were moved. Null if it had none. */
  kept: { repository: string; ref: string; folders: string[] } | null;
}

interface Place {
  /** Any folder of the repository. */
  cwd: string;
  home?: string;
}

export async function listWorktrees(place: Place): Promise<WorktreeSummary[]> {
  const summaries = (await ours(place)).map(async ({ named, registration, folder }) => {
    const [{ paths, commits }, ahead] = await Promise.all([
      checkouts.unsavedIn(named, registration),
      checkouts.commitsAhead(named),
    ]);
    const { name, branch, path: root } = named;
    const [missing, unsaved] = [!fs.existsSync(root), paths.length + commits > 0];
    return { name, branch, path: root, missing, liveRun: liveRunsIn(folder)[0] ?? null, unsaved, ahead };
  });
  return Promise.all(summaries);
}

/** Removes a checkout and its pooled rooms. The branch and the runs stay. */
export async function removeWorktree({
  name,
  force,
  ...place
}: Place & { name: string; force?: boolean }): Promise<WorktreeRemoval> {
  const find = async () => {
    const found = (await ours(place)).find(({ named }) => named.name === name);
    if (found) return found;
    throw new UsageError(`there is no worktree named ${name}; \`twokey worktree list\` shows them`);
  };
  const { folder } = await find();
  const [runId] = liveRunsIn(folder);
  if (runId) throw new UsageError(`run ${runId} is working in the worktree ${name}; wait for it to end, or stop it`);
  const unlock = await occupyFolder(folder, "worktree remove");
  try {
    const { named: seen, registration, repository } = await find();
    const named = { ...seen, origin: repository };
    const record = readRecord(folder, CheckoutRecord);
    const kept = record?.isPartial ? null : await keepUnsaved(named, registration, { folder, force });
    await checkouts.discardNamed(named, record?.isPartial ? record.from : undefined);
    if (record) await writeRecord(folder, { ...record, isPartial: false });
    for (const pool of ["rooms", "checkouts"]) await removePath(path.join(folder, pool));
    return { name, branch: named.branch, path: named.path, kept };
  } finally {
    unlock();
  }
}

async function keepUnsaved(
  named: checkouts.NamedWorktree,
  registration: checkouts.Registration,
  { folder, force }: { folder: string; force?: boolean },
): Promise<WorktreeRemoval["kept"]> {
  const { name, path: root } = named;
  if (registration.isLocked)
    throw new UsageError(`the worktree ${name} is locked; run \`git worktree unlock ${name}\` first`);
  if (!checkouts.isCheckout(root) && fs.existsSync(root) && fs.readdirSync(root).length > 0)
    throw new UsageError(`${root} has lost its .git file; run \`git worktree repair\`, and then remove it`);
  const { paths, commits } = await checkouts.unsavedIn(named, registration);
  if (paths.length + commits === 0) return null;
  if (!force) {
    const what = paths.length > 0 ? `uncommitted work (${listOf(paths)})` : "commits that are on no branch";
    throw new UsageError(
      `the worktree ${name} has ${what}; save that in ${root}, or add --force, which keeps a snapshot`,
    );
  }
  const stamp = new Date().toISOString().replace(/\D/g, "");
  const ref = `refs/twokey/removed/${name}-${stamp}`;
  const aside = path.join(folder, "removed", stamp);
  return { repository: named.origin, ref, folders: await checkouts.rescue(named, registration, { ref, aside }) };
}

/** The repository's worktrees that are in the state folder. No other is twokey's to touch. */
async function ours({ cwd, home: chosen }: Place) {
  const [home, project] = [stateFolder(chosen), await findProject(cwd)];
  const repository = await checkouts.mainCheckoutOf(project);
  const parent = worktreesFolder(home, repository);
  const all = (await checkouts.registrations(project.root)).filter((one) => path.dirname(one.path) === parent);
  return all
    .sort((a, b) => a.path.localeCompare(b.path))
    .map((registration) => {
      const [root, name] = [registration.path, path.basename(registration.path)];
      const named = { name, branch: checkouts.branchOf(name), path: root, origin: project.root };
      return { named, registration, repository, folder: projectFolder(home, { root }) };
    });
}
