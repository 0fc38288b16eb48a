import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Project } from "@twokey/core/internal";
import * as z from "zod";
import type { Folder } from "../folder.ts";
import { joinNul, parentsOf, pathBytes, splitNul } from "../git/path-list.ts";
import { askRepository, oneLine } from "../git/run-git.ts";
import type { Store } from "../store/store.ts";

/** What was ignored at Seal. */
export const IgnoreRules = z.object({
  version: z.literal(1),
  /** The rules from outside the tree. */
  excludes: z.string(),
  /** Each .gitignore file's text, by its path. */
  files: z.array(z.tuple([z.string(), z.string()])),
  /** The ignored files and folders that existed; a folder ends in a slash. */
  present: z.array(z.string()),
  /** Folders with no file in them, which a git tree cannot hold. */
  emptyFolders: z.array(z.string()),
});
export type IgnoreRules = z.infer<typeof IgnoreRules>;

/** Never anyone's work, even in a folder without ignore rules. A file that the user tracks is kept regardless. */
const ALWAYS_IGNORED = ["node_modules", "__pycache__/", "*.pyc", "*.o", ".pytest_cache/", ".DS_Store"];
/** The files by which a virtual environment and a cache announce themselves. */
const TOOL_FOLDER_MARK = /\/(?:pyvenv\.cfg|CACHEDIR\.TAG)$/;

/** The user's global ignore file and the repository's `info/exclude`, in git's order of precedence. */
export async function readExcludes({ root, isRepository }: Project): Promise<string> {
  const [configured, local] = await Promise.all([
    askRepository(root, ["config", "--path", "--get", "core.excludesFile"], [1]).then(oneLine),
    isRepository ? askRepository(root, ["rev-parse", "--git-path", "info/exclude"]).then(oneLine) : "",
  ]);
  const standard = path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), ".config"), "git", "ignore");
  const texts = [configured || standard, local].filter(Boolean).map((file) => readRules(path.resolve(root, file)));
  return [...texts, ...ALWAYS_IGNORED, ""].join("\n");
}

export function readRules(file: string): string {
  try {
    return fs.readFileSync(pathBytes(file), "utf8").replace(/^\uFEFF/, "");
  } catch {
    // Git, too, treats a rules file that it cannot read as empty.
    return "";
  }
}

/** Sets virtual environments and caches, whatever they are called, apart from the other new files. */
export function splitToolFolders(files: readonly string[]): { folders: string[]; rest: string[] } {
  const marked = files.filter((file) => TOOL_FOLDER_MARK.test(file)).map((file) => path.posix.dirname(file));
  const folders = new Set(marked);
  const rest =
    folders.size === 0 ? [...files] : files.filter((file) => !parentsOf(file).some((dir) => folders.has(dir)));
  return { folders: [...folders], rest };
}

/** Whether a folder is a checkout that `git worktree add` has made. A submodule's `.git` leads to `modules` instead. */
export function isLinkedWorktree(root: Folder, entry: string): boolean {
  const pointer = path.posix.join(entry, ".git");
  if (!root.stat(pointer)?.isFile()) return false;
  return /\/worktrees\/[^/]+\/?\s*$/.test(fs.readFileSync(root.at(pointer), "utf8"));
}

export function ruleForFolder(folder: string): string {
  return `/${folder.replace(/[\\*?[ ]/g, "\\$&")}/\n`;
}

/** Lets git itself apply the sealed rules, from a folder that holds nothing but those rules. */
export class SealedRules {
  readonly excludesFile: string;
  readonly #store: Store;
  readonly #folder: string;

  constructor(store: Store, rules: Pick<IgnoreRules, "excludes" | "files">) {
    this.#store = store;
    this.#folder = store.scratchPath();
    this.excludesFile = store.scratchPath();
    fs.writeFileSync(this.excludesFile, rules.excludes);
    fs.mkdirSync(this.#folder);
    for (const [file, text] of rules.files) {
      fs.mkdirSync(pathBytes(path.join(this.#folder, path.dirname(file))), { recursive: true });
      fs.writeFileSync(pathBytes(path.join(this.#folder, file)), text);
    }
  }

  async withoutIgnored(files: readonly string[]): Promise<string[]> {
    if (files.length === 0) return [];
    // The prefix keeps a name that starts with a colon from being read as pathspec magic.
    const output = await this.#store.git(["check-ignore", "-z", "--no-index", "--stdin"], {
      workTree: this.#folder,
      config: { "core.excludesFile": this.excludesFile },
      input: joinNul(files.map((file) => `./${file}`)),
      accept: [1],
    });
    const ignored = new Set(splitNul(output));
    return files.filter((file) => !ignored.has(`./${file}`));
  }
}
