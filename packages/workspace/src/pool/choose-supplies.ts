import path from "node:path";
import type { Project } from "@twokey/core/internal";
import { sizeInBytes } from "../copy.ts";
import { Folder } from "../folder.ts";
import { parentsOf } from "../git/path-list.ts";
import { worktreesWithin } from "../git/worktree-list.ts";
import type { IgnoredKind } from "../ignored-kinds.ts";
import type { Store } from "../store/store.ts";
import { readRules, SealedRules } from "../worktree/ignore-rules.ts";

/** An ignored data set this large is left out, rather than risk filling the disk. Dependencies have no limit. */
const LARGEST_SETTING = 1024 ** 3;

interface SupplyPlan {
  store: Store;
  project: Project;
  /** The ignored files and folders of Seal; a folder ends in a slash. */
  present: readonly string[];
  kindOf: (entry: string) => IgnoredKind;
  /** Whether `.worktreeinclude` may ask for build output. */
  allowOutput: boolean;
}

/** Chooses the ignored paths that a checkout gets from the user's folder. */
export async function chooseSupplies(plan: SupplyPlan): Promise<{ wanted: string[]; tooLarge: string[] }> {
  const [wanted, tooLarge, onRequest]: [string[], string[], string[]] = [[], [], []];
  for (const entry of await withoutWorktrees(plan)) {
    const [kind, file] = [plan.kindOf(entry), entry.replace(/\/$/, "")];
    if (kind === "dependency") wanted.push(file);
    else if (kind === "litter" || (kind === "output" && plan.allowOutput)) onRequest.push(file);
    else if (kind === "setting") {
      ((await sizeInBytes(path.join(plan.project.root, file))) > LARGEST_SETTING ? tooLarge : wanted).push(file);
    }
  }
  const requested = await requestedAmong(plan, [...onRequest, ...tooLarge]);
  return { wanted: [...wanted, ...requested], tooLarge: tooLarge.filter((file) => !requested.includes(file)) };
}

/** A folder with another session's worktree in it is taken apart, and the worktree is left out. */
async function withoutWorktrees({ project, present }: SupplyPlan): Promise<string[]> {
  const worktrees = present.length > 0 ? (await worktreesWithin(project)).map((entry) => `${entry}/`) : [];
  const folder = new Folder(project.root);
  const partsOf = (entry: string): string[] => {
    if (worktrees.includes(entry)) return [];
    if (!entry.endsWith("/") || !worktrees.some((worktree) => worktree.startsWith(entry))) return [entry];
    const names = folder.stat(entry)?.isDirectory() ? folder.names(entry) : [];
    return names.flatMap((name) => partsOf(entry + name + (folder.stat(entry + name)?.isDirectory() ? "/" : "")));
  };
  return present.flatMap(partsOf);
}

/** What `.worktreeinclude` matches in these entries. A folder that it matches throughout stands for its files. */
async function requestedAmong({ store, project: { root } }: SupplyPlan, entries: readonly string[]): Promise<string[]> {
  const patterns = readRules(path.join(root, ".worktreeinclude"));
  if (!patterns.trim()) return [];
  const folder = new Folder(root);
  const files = entries.flatMap((entry) => folder.files(entry));
  const unmatched = await new SealedRules(store, { excludes: patterns, files: [] }).withoutIgnored(files);
  const partial = new Set([...unmatched, ...[...unmatched, ...entries].flatMap(parentsOf)]);
  return [...new Set(files.flatMap((file) => [...parentsOf(file), file].find((part) => !partial.has(part)) ?? []))];
}
