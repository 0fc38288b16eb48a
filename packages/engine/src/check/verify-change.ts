import { type ContractSource, compileContract, hashContract, heldOutBytes } from "@twokey/contract";
import { type ObjectId, type SandboxSettings, type Start, UsageError } from "@twokey/core";
import { listOf } from "@twokey/verify";
import { findProject, importTree, plantedDependencies, Repository, type Store } from "@twokey/workspace";
import { startWith, storeHeldOut } from "../contract/own-files.ts";
import { chooseBase } from "./base.ts";
import { BaseFiles } from "./base-files.ts";
import { check, type VerifyHost } from "./check.ts";
import type { Note } from "./notes.ts";
import type { VerifyResult } from "./result.ts";

export interface ChangeRequest {
  /** The folder in which the checks run. */
  cwd: string;
  /** The change is all that differs from the merge base of this ref and HEAD, committed or not. */
  base?: string;
  /** The contract needs no goal. One that is kept in the repository should be read through `atBase`. */
  bar: ChangeBar | ((atBase: Pick<BaseFiles, "read">) => Promise<ChangeBar>);
}

interface ChangeBar {
  contract: ContractSource;
  timeoutMs?: number;
  sandbox?: SandboxSettings;
}

/** Runs the deterministic ladder on a folder as it is, with protection and the baseline taken from its base. */
export async function verifyChange(request: ChangeRequest, host: VerifyHost = {}): Promise<VerifyResult> {
  const project = await findProject(request.cwd);
  if (!project.isRepository)
    throw new UsageError(`${project.root} is not in a git repository, so there is no base to hold a change to`);
  const repository = new Repository(project.root);
  const base = await chooseBase(repository, request.base);
  const files = new BaseFiles(repository, base);
  const {
    contract: source,
    timeoutMs,
    sandbox,
  } = typeof request.bar === "function" ? await request.bar(files) : request.bar;
  const contract = compileContract({ ...source, goal: source.goal ?? "not given" });
  const contractHash = hashContract(source.goal === undefined ? { ...contract, goal: "" } : contract);
  const notes: Note[] = [...files.notes, { code: "reviews-not-run" }];

  return check({ project, contract, contractHash, base, notes, timeoutMs, sandbox }, host, async (worktree) => {
    const { store } = worktree;
    const { tree: snapshot, ignoreRules } = await worktree.captureStart();
    const earlier = await importTree(store, repository, { treeish: base.commit, snapshot });
    if (!earlier) throw new UsageError(`the repository lacks the files of ${base.commit}; fetch its history in full`);
    await storeHeldOut(store, heldOutBytes(source));
    const start = await startWith(contract, { tree: earlier, ignoreRules }, worktree);
    const lacking = await ownFilesLacking(store, start, snapshot);
    if (contract.inPlace && lacking.length > 0) {
      const paths = listOf(lacking.map(([file]) => file));
      throw new UsageError(`the folder lacks the contract's files (${paths}); add them, or do not verify in place`);
    }
    const planted = contract.inPlace ? [] : await plantedDependencies(worktree, start, snapshot);
    const tree = await store.patch(
      snapshot,
      new Map([...lacking, ...planted.map((file) => [file, undefined] as const)]),
    );
    const found: Note[] = planted.length > 0 ? [{ code: "dependencies-left-out", paths: planted }] : [];
    return { start, tree, notes: earlier === snapshot ? [{ code: "no-change" }] : found };
  });
}

/** The files that the contract adds to the base, and that the change has not delivered. */
async function ownFilesLacking(store: Store, { original, tree }: Start, snapshot: ObjectId) {
  if (original === undefined) return [];
  const [added, present] = await Promise.all([store.changes(original, tree), store.list(snapshot)]);
  return added.filter(({ path }) => !present.has(path)).map(({ path, after }) => [path, after] as const);
}
