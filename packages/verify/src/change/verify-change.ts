import { type ContractSource, compileContract, hashContract } from "@twokey/contract";
import { heldOutBytes } from "@twokey/contract/internal";
import { type ObjectId, type Settings, UsageError } from "@twokey/core";
import {
  type Agents,
  completeSettings,
  listOf,
  type Project,
  type SandboxSettings,
  type Start,
} from "@twokey/core/internal";
import { Roster } from "@twokey/harness-kit/internal";
import { findProject, type Store } from "@twokey/workspace";
import { importTree, plantedDependencies, Repository } from "@twokey/workspace/internal";
import { startWith, storeHeldOut } from "../own-files.ts";
import { chooseBase } from "./base.ts";
import { BaseFiles } from "./base-files.ts";
import { check, type VerifyHost } from "./judge.ts";
import type { Note } from "./notes.ts";
import type { VerifyResult } from "./result.ts";
import type { Reviewers } from "./reviewers.ts";

export interface ChangeRequest {
  /** The folder in which the checks run. */
  cwd: string;
  /** The change is all that differs from the merge base of this ref and HEAD, committed or not. */
  base?: string;
  /** A person allows every change to a protected test that needs leave. */
  approve?: boolean;
  /** The contract needs no goal, unless there are reviewers. One that is kept in the repository should be read through `atBase`. */
  bar: ChangeBar | ((atBase: Pick<BaseFiles, "read">) => Promise<ChangeBar>);
}

interface ChangeBar {
  contract: ContractSource;
  timeoutMs?: number;
  sandbox?: SandboxSettings;
  /** With these, the arbiter and the reviewers are asked as in a run. The worker is never called. */
  agents?: Agents & Partial<Settings>;
}

/** Runs the ladder on a folder as it is, with protection and the baseline taken from its base. */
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
    agents,
  } = typeof request.bar === "function" ? await request.bar(files) : request.bar;
  const contract = compileContract({ ...source, goal: source.goal ?? "not given" });
  const contractHash = hashContract(source.goal === undefined ? { ...contract, goal: "" } : contract);
  if (agents && source.goal === undefined) throw new UsageError("a review needs the goal of the change; give one");
  const reviewers = agents && (await reviewersFor({ ...agents, sandbox }, project, host));
  const notes: Note[] = reviewers ? files.notes : [...files.notes, { code: "reviews-not-run" }];
  const { approve } = request;

  return check(
    { project, contract, contractHash, base, notes, timeoutMs, sandbox, approve, reviewers },
    host,
    async (worktree) => {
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
    },
  );
}

async function reviewersFor(
  agents: Agents & Partial<Settings>,
  project: Project,
  { harness }: VerifyHost,
): Promise<Reviewers> {
  if (!harness) throw new UsageError("a review needs a host that has a `harness`");
  // No worker is called, so only the reviewer has to be installed.
  const settings = completeSettings({ ...agents, worker: agents.reviewer });
  const roster = await Roster.load(settings, { harness });
  await roster.check(project);
  return { settings, roster };
}

/** The files that the contract adds to the base, and that the change has not delivered. */
export async function ownFilesLacking(store: Store, { original, tree }: Start, snapshot: ObjectId) {
  if (original === undefined) return [];
  const [added, present] = await Promise.all([store.changes(original, tree), store.list(snapshot)]);
  return added.filter(({ path }) => !present.has(path)).map(({ path, after }) => [path, after] as const);
}
