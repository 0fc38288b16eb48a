import fs from "node:fs";
import path from "node:path";
import type { Repository } from "@twokey/workspace/internal";
import { type BaseChoice, commitNamed, pathIn } from "./base.ts";
import type { Note } from "./notes.ts";

/** Reads the files that set the bar, so that a change cannot lower its own. */
export class BaseFiles {
  readonly notes: Note[] = [];
  readonly #repository: Repository;
  readonly #base: BaseChoice;

  constructor(repository: Repository, base: BaseChoice) {
    this.#repository = repository;
    this.#base = base;
  }

  /**
   * A file of the repository as it is at the base, and any other as it is. With `orOwn`, the folder's own stands in
   * for one that the base lacks.
   */
  async read(file: string, { orOwn = false } = {}): Promise<Buffer | undefined> {
    const repository = this.#repository;
    const own = fs.existsSync(file) && !fs.statSync(file).isDirectory() ? fs.readFileSync(file) : undefined;
    const inner = pathIn(repository.root, path.resolve(file));
    if (inner === undefined) return own;
    // A branch can be cut from before the file was added.
    const earlier =
      (await repository.read(this.#base.commit, inner)) ??
      (await repository.read(await commitNamed(repository, this.#base.ref), inner));
    if (earlier && textOf(earlier) !== textOf(own)) this.notes.push({ code: "read-at-base", path: inner });
    if (own && !earlier) this.notes.push({ code: "not-at-base", path: inner, isUsed: orOwn });
    return earlier ?? (orOwn ? own : undefined);
  }
}

function textOf(bytes: Buffer | undefined): string | undefined {
  return bytes?.toString("latin1").replaceAll("\r\n", "\n");
}
