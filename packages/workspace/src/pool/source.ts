import path from "node:path";
import type { ObjectId, Project } from "@twokey/core";
import { parentsOf, withinAny } from "../git/path-list.ts";
import { Recent } from "../recent.ts";
import { History } from "../room/history.ts";
import { ignoredKinds } from "../room/ignored-kinds.ts";
import { chooseSupplies } from "../room/supplies.ts";
import { LINK_MODE, type Store, type TreeChange, type TreeEntry } from "../store/store.ts";
import { IgnoreRules, SealedRules } from "../worktree/ignore-rules.ts";

interface Layout {
  files: ReadonlyMap<string, TreeEntry>;
  /** The root is ".". */
  folders: string[];
  links: string[];
}

/** What it takes to go from a checkout of the base tree to one in which an agent can work. */
interface Setting {
  layout: Layout;
  cloned: string[];
  emptyFolders: string[];
  removals: string[];
  /** The work done since the base tree, and those files of the base tree that a clone replaces. */
  writes: TreeChange[];
}

/** What all the checkouts of a run are made from. Each part is worked out once, when it is first needed. */
export class Source {
  readonly store: Store;
  readonly project: Project;
  readonly history: History | undefined;
  readonly #ignoreRules: ObjectId;
  readonly #layouts = new Recent<Layout>(4);
  #rules?: Promise<{ record: IgnoreRules; sealed: SealedRules }>;
  #chosen?: Promise<{ cloned: string[]; emptyFolders: string[] }>;

  constructor(store: Store, project: Project, ignoreRules: ObjectId) {
    this.store = store;
    this.project = project;
    this.history = project.isRepository ? new History(store, project.root, "agents") : undefined;
    this.#ignoreRules = ignoreRules;
  }

  rules(): Promise<{ record: IgnoreRules; sealed: SealedRules }> {
    this.#rules ??= this.store
      .getRecord(this.#ignoreRules, IgnoreRules)
      .then((record) => ({ record, sealed: new SealedRules(this.store, record) }));
    return this.#rules;
  }

  async setting(base: ObjectId, tree: ObjectId): Promise<Setting> {
    const [supplies, layout, work] = await Promise.all([
      this.#supplies(base),
      this.#layout(base),
      this.store.changes(base, tree),
      this.history?.prepare(),
    ]);
    const changes = new Map(work.map((change) => [change.path, change]));
    const isFile = (entry: string) => layout.files.has(entry) || changes.has(entry);
    const cloned = supplies.cloned.filter((entry) => ![...parentsOf(entry), entry].some(isFile));
    const isCloned = withinAny(cloned);
    for (const [file, after] of layout.folders.some(isCloned) ? layout.files : []) {
      if (isCloned(file) && !changes.has(file)) changes.set(file, { path: file, change: "added", after });
    }
    const removals = work.flatMap((change) => (change.after ? [] : change.path));
    const writes = [...changes.values()].filter(({ after }) => after);
    return { layout, cloned, emptyFolders: supplies.emptyFolders, removals, writes };
  }

  #layout(tree: ObjectId): Promise<Layout> {
    return this.#layouts.get(tree, async () => {
      const files = await this.store.list(tree);
      const [holders, links] = [new Set<string>(), [] as string[]];
      for (const [file, { mode }] of files) {
        holders.add(file.slice(0, file.lastIndexOf("/") + 1));
        if (mode === LINK_MODE) links.push(file);
      }
      const folders = new Set([...holders].flatMap((folder) => parentsOf(path.posix.join(folder, "_"))));
      return { files, folders: [".", ...folders], links };
    });
  }

  /** What a checkout has beside a tree. Ignored paths are judged by the first tree that is asked about. */
  #supplies(tree: ObjectId): Promise<{ cloned: string[]; emptyFolders: string[] }> {
    this.#chosen ??= Promise.all([this.rules(), this.#layout(tree)]).then(async ([{ record }, { files }]) => {
      const { present, emptyFolders } = record;
      if (present.length + emptyFolders.length === 0) return { cloned: [], emptyFolders };
      const { root } = this.project;
      const kindOf = ignoredKinds(root, files.keys(), []);
      const { wanted } = await chooseSupplies({ store: this.store, root, present, kindOf, allowOutput: true });
      return { cloned: wanted, emptyFolders: emptyFolders.filter((folder) => kindOf(folder) === "setting") };
    });
    return this.#chosen;
  }
}
