import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import type { Repository } from "@twokey/workspace/internal";

/** The commit that a change is held to, and how it was picked. */
export interface BaseChoice {
  commit: string;
  /** `commit` is the merge base of this and HEAD. */
  ref: string;
  why: "given" | "pull-request" | "uncommitted" | "default-branch";
}

const USUAL_DEFAULTS = ["origin/main", "origin/master", "main", "master", "trunk"];
const DEEPEN =
  "this clone is shallow, so fetch the rest: `git fetch --unshallow`, or `fetch-depth: 0` on actions/checkout";

export async function chooseBase(repository: Repository, given: string | undefined): Promise<BaseChoice> {
  if (!(await repository.commitOf("HEAD")))
    throw new UsageError("the repository has no commit yet, so there is no base to hold a change to; make one");
  const { ref, why } = given === undefined ? await usualRef(repository) : { ref: given, why: "given" as const };
  const commit = await repository.mergeBase(await commitNamed(repository, ref));
  if (commit) return { commit, ref, why };
  const remedy = (await repository.isShallow()) ? DEEPEN : "give --base a ref that this branch came from";
  throw new UsageError(`${ref} and HEAD have no commit in common; ${remedy}`);
}

export async function commitNamed(repository: Repository, ref: string): Promise<string> {
  const commit = await repository.commitOf(ref);
  if (commit) return commit;
  if (await repository.commitOf(`origin/${ref}`))
    throw new UsageError(`there is no commit called ${ref}; did you mean origin/${ref}?`);
  const remedy = (await repository.isShallow())
    ? `${DEEPEN}, and fetch that branch too`
    : "fetch it, or give --base a branch, tag or commit";
  throw new UsageError(`there is no commit called ${ref}; ${remedy}`);
}

/** The path of `file` from `root`, if it is inside. No link within the root is followed: a change could have made it. */
export function pathIn(root: string, file: string): string | undefined {
  const names = file.split("/");
  for (let depth = 1; depth <= names.length; depth += 1) {
    const start = names.slice(0, depth).join("/") || "/";
    const real = fs.existsSync(start) ? fs.realpathSync(start) : start;
    if (`${real}/`.startsWith(path.join(root, "/"))) return path.relative(root, path.join(real, ...names.slice(depth)));
  }
  return undefined;
}

async function usualRef(repository: Repository): Promise<Pick<BaseChoice, "ref" | "why">> {
  // This comes first, or a pull request whose install leaves a file behind would be its own base.
  const target = process.env.GITHUB_BASE_REF;
  if (target) {
    const remote = `origin/${target}`;
    return { ref: (await firstKnown(repository, [remote, target])) ?? remote, why: "pull-request" };
  }
  if (await repository.hasUncommittedChanges()) return { ref: "HEAD", why: "uncommitted" };
  const ref = await firstKnown(repository, [await repository.remoteDefault(), ...USUAL_DEFAULTS]);
  if (ref) return { ref, why: "default-branch" };
  const hint = (await repository.isShallow()) ? ` (${DEEPEN})` : "";
  throw new UsageError(`nothing is uncommitted and no default branch was found; name the base with --base REF${hint}`);
}

async function firstKnown(repository: Repository, refs: readonly (string | undefined)[]): Promise<string | undefined> {
  for (const ref of refs) if (ref && (await repository.commitOf(ref))) return ref;
  return undefined;
}
