import type { ObjectId } from "@twokey/core";
import { Repository } from "../../history/repository.ts";
import { ignoredKinds } from "../../ignored-kinds.ts";
import type { TreeEntry } from "../../store/store.ts";
import { IgnoreRules, SealedRules } from "../../worktree/ignore-rules.ts";
import { chooseSupplies } from "../choose-supplies.ts";
import { History } from "../history.ts";
import type { Source } from "../source.ts";

/** What all the workers' checkouts of a run have in common. */
export interface Shared {
  rules: SealedRules;
  /** The ignore rules from outside the tree. */
  excludes: string;
  supplies: string[];
  emptyFolders: string[];
  /** Absent for a folder that is no repository. */
  git?: { history: History; head: string; held: ReadonlyMap<string, TreeEntry> };
}

/** Ignored paths are judged by the files of `tree` around them. */
export async function readShared(source: Source, ignoreRules: ObjectId, tree: ObjectId): Promise<Shared> {
  const { store, project } = source;
  const [record, files, git] = await Promise.all([
    store.getRecord(ignoreRules, IgnoreRules),
    store.listing(tree),
    project.isRepository ? readGit(source) : undefined,
  ]);
  const kindOf = ignoredKinds(project.root, files.keys(), []);
  const present = source.present ?? record.present;
  const { wanted } = await chooseSupplies({ store, project, present, kindOf, allowOutput: true });
  return {
    rules: new SealedRules(store, record),
    excludes: record.excludes,
    supplies: wanted,
    emptyFolders: record.emptyFolders.filter((folder) => kindOf(folder) === "setting"),
    git,
  };
}

async function readGit({ store, project }: Source): Promise<Shared["git"]> {
  const history = new History(store, project.root, "agents");
  const head = await history.head();
  return { history, head, held: (head && (await new Repository(project.root).list(head))) || new Map() };
}
