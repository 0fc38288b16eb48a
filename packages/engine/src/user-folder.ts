import type { Head, Project, Start } from "@twokey/core/internal";
import { settleFolder } from "@twokey/runs/internal";
import { Store, Worktree } from "@twokey/workspace";
import { Repository, storeFolder } from "@twokey/workspace/internal";

/** The user's folder at one moment: its tree, and what it had checked out. */
export interface FolderSnapshot {
  start: Start;
  head?: Head;
}

/** Finishes any write to the folder that was cut short. The caller holds the folder's lock. */
export async function openWorktree(projectFolder: string, project: Project): Promise<Worktree> {
  const worktree = new Worktree(project, await Store.create(storeFolder(projectFolder)));
  await settleFolder(worktree);
  return worktree;
}

export async function snapshotFolder(worktree: Worktree): Promise<FolderSnapshot> {
  return { start: await worktree.captureStart(), head: await headOf(worktree.project) };
}

export async function headOf({ isRepository, root }: Project): Promise<Head | undefined> {
  return isRepository ? new Repository(root).head() : undefined;
}
