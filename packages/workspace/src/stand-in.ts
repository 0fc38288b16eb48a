import fs from "node:fs";
import type { ObjectId } from "@twokey/core";
import type { Project } from "@twokey/core/internal";
import { isolatedEnv, runGit } from "./git/run-git.ts";
import type { Store } from "./store/store.ts";

/** Makes a new folder hold `tree`, to stand in for a project that is on another machine. A repository gets one commit. */
export async function makeStandIn(store: Store, tree: ObjectId, { root, isRepository }: Project): Promise<void> {
  fs.mkdirSync(root, { recursive: true });
  await store.write(
    root,
    [...(await store.list(tree))].map(([path, after]) => ({ path, change: "added", after })),
  );
  if (!isRepository) return;
  const git = (...args: string[]) => runGit(args, { cwd: root, env: isolatedEnv() });
  await git("init", "--quiet", "--template=");
  await git("add", "--all", "--force");
  await git(
    "-c",
    "user.name=twokey",
    "-c",
    "user.email=twokey@localhost",
    "-c",
    "gc.auto=0",
    "commit",
    "--quiet",
    "--allow-empty",
    "-m",
    "The tree at Seal",
  );
}
