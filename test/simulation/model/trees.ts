export type Files = Record<string, string>;

const entryOf = (content?: string) => (content === undefined ? undefined : { mode: "100644", id: content });

/** Stands in for git's objects. A file's content is its own id. */
export class Trees {
  readonly #ids = new Map<string, string>();
  readonly #files = new Map<string, Files>();

  put(files: Files) {
    const rows = Object.entries(files).filter(([, content]) => content !== undefined);
    const key = rows.sort().join("\n");
    const id = this.#ids.get(key) ?? (this.#ids.size + 1).toString(16).padStart(40, "0");
    this.#ids.set(key, id);
    this.#files.set(id, Object.fromEntries(rows));
    return id;
  }

  read(tree: string) {
    return this.#files.get(tree);
  }

  changes(from: string, to: string) {
    const [old, now] = [this.read(from), this.read(to)];
    return Object.keys({ ...old, ...now })
      .filter((path) => old[path] !== now[path])
      .map((path) => ({ path, change: "modified", before: entryOf(old[path]), after: entryOf(now[path]) }));
  }

  patch(tree: string, edits: Map<string, { id: string } | undefined>) {
    return this.put({ ...this.read(tree), ...Object.fromEntries([...edits].map(([path, one]) => [path, one?.id])) });
  }

  /** Two different edits of one file conflict, and ours is kept. */
  merge({ base, ours, theirs }) {
    const files = { ...this.read(ours) };
    const conflicts = [];
    for (const { path, before, after } of this.changes(base, theirs)) {
      if (files[path] === before?.id) files[path] = after?.id;
      else if (files[path] !== after?.id) conflicts.push(path);
    }
    return { tree: this.put(files), conflicts };
  }
}
