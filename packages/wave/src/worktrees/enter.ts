import fs from "node:fs";
import path from "node:path";
import { type Contract, type Plan, UsageError } from "@twokey/core";
import { commandsIn, type Project, type RunId } from "@twokey/core/internal";
import { named as checkouts, Store } from "@twokey/workspace";
import {
  CheckoutRecord,
  CommitRecord,
  projectFolder,
  type RunLocation,
  readRecord,
  storeFolder,
  worktreesFolder,
  writeRecord,
} from "@twokey/workspace/internal";

/** A named worktree that a run is about to use, and which may not exist yet. */
export interface Destination extends checkouts.NamedWorktree {
  repository: string;
  /** The project as it is in the worktree. */
  project: Project;
  /** What there is of it so far. */
  found: "checkout" | "branch" | "nothing";
  /** Of a run that is taken over, whose change is part of this one's. */
  inherited?: CommitRecord;
}

export type WorktreePreview = Pick<Destination, "name" | "branch" | "path" | "found">;

/** Changes nothing. Throws a `UsageError` if the name cannot be used from this project. */
export async function findDestination(home: string, user: Project, name: string): Promise<Destination> {
  checkouts.requireName(name);
  const repository = await checkouts.mainCheckoutOf(user);
  const root = path.join(worktreesFolder(home, repository), name);
  const origin = user.root === root ? repository : user.root;
  const named = { name, branch: checkouts.branchOf(name), path: root, origin };
  const record = readRecord(projectFolder(home, { root }), CheckoutRecord);
  const found = record?.isPartial ? "nothing" : await checkouts.inspectNamed(named);
  return { ...named, repository, project: { ...user, root }, found };
}

/** A command that names the user's folder would judge that, and not the work. */
export function requireOwnPaths(destination: Destination, contract: Contract, plan?: Plan): void {
  const commands = [...commandsIn(contract), ...(plan?.tasks ?? []).flatMap(({ verify }) => verify)];
  const stray = commands.find((command) => checkouts.leadsToOrigin(destination, command));
  if (stray === undefined) return;
  throw new UsageError(
    `\`${stray}\` names ${destination.origin}, so it would not see the work in the worktree; give that path as a relative one`,
  );
}

export function previewWorktree({ name, branch, path: root, found }: Destination): WorktreePreview {
  return { name, branch, path: root, found };
}

/**
 * Makes the checkout if need be, and marks the run as one to commit. `prepare` may still refuse the run, and then a
 * checkout that was made for it goes again. The caller holds the lock of the worktree's project.
 */
export async function enter(destination: Destination, location: RunLocation, prepare: () => void): Promise<void> {
  const { name, branch, path: root, origin, repository, project, inherited } = destination;
  const named = { version: 1, name, branch, path: root, origin } as const;
  const folder = location.projectFolder;
  const undo = async (partial: CheckoutRecord) => {
    await checkouts.discardNamed(named, partial.from);
    await writeRecord(folder, { ...named, repository, isPartial: false });
  };
  let record = readRecord(folder, CheckoutRecord);
  if (record?.isPartial) await undo(record);

  const found = await checkouts.inspectNamed(named);
  if (found === "checkout") prepare();
  else {
    const from = found === "nothing" ? await checkouts.tipOf(named) : undefined;
    record = { ...named, repository, isPartial: true, from };
    await writeRecord(folder, record);
    try {
      const copied = await checkouts.createNamed(named, await Store.create(storeFolder(folder)), from);
      record = { ...record, copied: from && copied };
      prepare();
    } catch (error) {
      await undo(record);
      throw error;
    }
  }
  await writeRecord(folder, { ...record, ...named, repository, isPartial: false });
  fs.mkdirSync(path.join(root, project.folder), { recursive: true });

  const base = inherited?.base ?? (await checkouts.tipOf(named, root));
  if (!base) throw new UsageError(`the branch ${branch} is gone, and ${root} has no commit; check one out there`);
  await writeRecord(location.folder, { ...named, base, copied: base === record?.from ? record.copied : undefined });
}

/** A run stays where it began. Returns its record, if that is a named worktree. */
export function requireSameWorktree(
  { runId, folder }: { runId: RunId; folder: string },
  name: string | undefined,
): CommitRecord | undefined {
  const record = readRecord(folder, CommitRecord);
  if (name === undefined || name === record?.name) return record;
  const place = record ? `the worktree ${record.name}` : "your own folder";
  throw new UsageError(`run ${runId} works in ${place}, and cannot move to the worktree ${name}; drop --worktree`);
}
