import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Project, SandboxSettings, Start } from "@twokey/core/internal";
import { requireSandbox, SandboxPolicy } from "@twokey/sandbox";
import { CleanRoom, Store, settleLoan, Worktree } from "@twokey/workspace";
import {
  createProjectFolder,
  IgnoreRules,
  isLive,
  lockRun,
  occupyFolder,
  releaseRoom,
  removePath,
  Secrets,
  stateFolder,
  storeFolder,
} from "@twokey/workspace/internal";
import type { Bar } from "../bar.ts";

/** Where one check works. It shares only the pool of rooms with runs. */
export interface CheckFolder {
  id: string;
  worktree: Worktree;
  pool: string;
  /** Absent without a sandbox. */
  sandbox?: SandboxPolicy;
  /** All that is kept afterwards. */
  output: string;
}

export async function withCheckFolder<Result>(
  project: Project,
  {
    home,
    inPlace,
    isInProjectStore,
    sandbox: asked,
  }: { home?: string; inPlace: boolean; isInProjectStore?: boolean; sandbox?: SandboxSettings },
  use: (checkFolder: CheckFolder) => Promise<Result>,
): Promise<Result> {
  await requireSandbox(asked, project);
  const projectFolder = createProjectFolder(stateFolder(home), project);
  const id = randomBytes(5).toString("hex");
  const checks = path.join(projectFolder, "checks");
  const folder = path.join(checks, `${Date.now()}-${id}`);
  const work = path.join(folder, "work");
  const pool = path.join(projectFolder, "rooms");
  // In place, files are swapped in the user's folder. That needs its lock, and a journal that outlasts a crash.
  const unlockProject = inPlace ? await occupyFolder(projectFolder, id) : undefined;
  try {
    await lockRun({ folder: work, runId: id });
    await sweep(checks);
    const worktree = new Worktree(
      project,
      await Store.create(storeFolder(inPlace || isInProjectStore ? projectFolder : work)),
    );
    if (inPlace) await settleLoan(worktree);
    const sandbox = asked && new SandboxPolicy(asked, { project, state: stateFolder(home), folder: work });
    return await use({ id, worktree, sandbox, pool, output: path.join(folder, "output") });
  } finally {
    unlockProject?.();
    await releaseRoom(pool, id);
    await removePath(fs.existsSync(path.join(folder, "output")) ? work : folder);
  }
}

/** Removes the stores of checks that were killed. A store is made only under its lock, so none is taken too early. */
async function sweep(checks: string): Promise<void> {
  for (const name of fs.readdirSync(checks)) {
    const work = path.join(checks, name, "work");
    if (fs.existsSync(storeFolder(work)) && !isLive({ folder: work })) await removePath(work);
  }
}

export async function roomFor(
  { worktree: { store, project }, pool, id: runId }: CheckFolder,
  bar: Bar,
  start: Start,
): Promise<{ room: CleanRoom; secrets: Secrets }> {
  const { declaredOutput, cmakeFolders, files, trace, contract } = bar;
  const plan = { store, project, pool, runId, start, files: files.entries, declaredOutput, cmakeFolders };
  const { present: ignored } = await store.getRecord(start.ignoreRules, IgnoreRules);
  return {
    room: new CleanRoom({ ...plan, scripts: [...trace.checkFiles], isFolderSafe: true }),
    secrets: await Secrets.ofProject({ store, root: project.root, tree: start.tree, ignored, named: contract.env }),
  };
}
