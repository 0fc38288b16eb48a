import fs from "node:fs";
import path from "node:path";
import { splitNul } from "../git/path-list.ts";
import { askRepository, isolatedEnv, oneLine, runGit } from "../git/run-git.ts";
import type { Store } from "../store/store.ts";
import { writeAtomically } from "../write-atomically.ts";

/** What `git init` finds out about the file system. */
const FILE_SYSTEM = "core\\.(filemode|symlinks|ignorecase|precomposeunicode)";
/** What an agent needs to commit, and to see unchanged files as unchanged. */
const WORKING = "core\\.(autocrlf|eol)|user\\.(name|email)|filter\\.lfs\\.[a-z]+";

interface Facts {
  /** The files of a git directory, by path. */
  files: Record<string, string | Buffer>;
  head: string;
}

/**
 * The user's HEAD and refs, read once, with read-only use of their objects. A folder that it is lent to has no remote
 * and no hooks, and nothing done there reaches the user's repository.
 */
export class History {
  readonly #store: Store;
  readonly #root: string;
  readonly #settings: string;
  #facts?: Promise<Facts>;
  #index?: Promise<Buffer | undefined>;

  constructor(store: Store, root: string, borrower: "checks" | "agents") {
    this.#store = store;
    this.#root = root;
    this.#settings = `^(${borrower === "agents" ? `${FILE_SYSTEM}|${WORKING}` : FILE_SYSTEM})$`;
  }

  /** Reads the repository ahead of the first loan. */
  async prepare(): Promise<void> {
    await this.#known();
  }

  /** The commit that the user has checked out; empty before their first. */
  async head(): Promise<string> {
    return (await this.#known()).head;
  }

  /** Makes `folder`, which has no `.git`, a repository at the user's HEAD. */
  async lendTo(folder: string): Promise<void> {
    const { files, head } = await this.#known();
    const gitPath = (file: string) => path.join(folder, ".git", file);
    for (const part of ["objects/info", "refs/heads", "info"]) fs.mkdirSync(gitPath(part), { recursive: true });
    for (const [file, content] of Object.entries(files)) fs.writeFileSync(gitPath(file), content);
    if (!head) return;
    this.#index ??= this.#indexAt(head, folder);
    const index = await this.#index;
    if (index) fs.writeFileSync(gitPath("index"), index);
  }

  #known(): Promise<Facts> {
    this.#facts ??= this.#read();
    return this.#facts;
  }

  async #read(): Promise<Facts> {
    const ask = (...args: string[]) => askRepository(this.#root, args, [1]).then(oneLine);
    const gitPaths = ["--git-path", "objects", "--git-path", "shallow"];
    const [layout, listed, settings] = await Promise.all([
      ask("rev-parse", "--show-object-format", "--path-format=absolute", ...gitPaths, "--quiet", "--verify", "HEAD"),
      ask("for-each-ref", "--format=%(HEAD)%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/remotes"),
      askRepository(this.#root, ["config", "-z", "--get-regexp", this.#settings], [1]).then(splitNul),
    ]);
    const [format = "", objects, shallow = "", head = ""] = layout.split("\n");
    const branch = /^\*\w+ (.+)$/m.exec(listed)?.[1] ?? (head ? "" : await ask("symbolic-ref", "--quiet", "HEAD"));
    const files = {
      HEAD: branch ? `ref: ${branch}\n` : `${head}\n`,
      config: configText(format, settings),
      "packed-refs": listed && `${listed.replace(/^[* ]/gm, "")}\n`,
      "objects/info/alternates": `${objects}\n`,
      ...(fs.existsSync(shallow) && { shallow: fs.readFileSync(shallow) }),
    };
    return { files, head };
  }

  /** The store keeps the index of the latest HEAD, since most runs start where the last one did. */
  async #indexAt(head: string, repository: string): Promise<Buffer | undefined> {
    const cache = path.join(this.#store.dir, "head.index");
    const label = Buffer.from(`1 ${head}\n`);
    const cached = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
    if (cached?.subarray(0, label.length).equals(label)) return cached.subarray(label.length);

    // A partial clone may lack the trees; commands that need no index still run.
    await runGit(["read-tree", head], { cwd: repository, env: isolatedEnv(), accept: [128] });
    const file = path.join(repository, ".git", "index");
    if (!fs.existsSync(file)) return undefined;
    const index = fs.readFileSync(file);
    await writeAtomically(cache, Buffer.concat([label, index]));
    return index;
  }
}

/** Each setting is its key and, unless it is a bare `true`, a newline and its value. */
function configText(format: string, settings: readonly string[]): string {
  const layout =
    format === "sha1"
      ? ["core.repositoryformatversion\n0"]
      : ["core.repositoryformatversion\n1", `extensions.objectformat\n${format}`];
  const sections = [...layout, "core.bare\nfalse", ...settings].map((setting) => {
    const [, section, name, value = "true"] = /^([^\n]+)\.(\w+)(?:\n(.*))?$/s.exec(setting) ?? [];
    return `[${section}]\n\t${name} = "${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`;
  });
  return sections.join("");
}
