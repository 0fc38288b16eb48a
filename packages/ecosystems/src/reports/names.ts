import { clip, relativeTo } from "./text.ts";

/** Larger suites are called by count. The limit is what keeps a flood of names from filling memory. */
export const MAX_NAMES = 100_000;

/** Makes names fit to keep, and rations them among all the readers of one check. */
export class NameStore {
  readonly relative: (text: string) => string;
  #left = MAX_NAMES;

  constructor(root: string) {
    this.relative = relativeTo(root);
  }

  /** Takes the room for one more name, if there is any. */
  reserve(): boolean {
    if (this.#left === 0) return false;
    this.#left--;
    return true;
  }

  release(count: number): void {
    this.#left += count;
  }

  keep(text: string): string {
    return clip(this.relative(text));
  }
}

/** A map for tests that a runner mentions more than once. Its keys draw on the same ration as all other names. */
export class NameMap<Value> {
  /** Whether it has had to turn a name away. */
  overflowed = false;
  readonly #names: NameStore;
  readonly #entries = new Map<string, Value>();

  constructor(names: NameStore) {
    this.#names = names;
  }

  get size(): number {
    return this.#entries.size;
  }

  set(name: string, value: Value): void {
    const key = this.#names.keep(name);
    if (this.#entries.has(key) || this.#names.reserve()) this.#entries.set(key, value);
    else this.overflowed = true;
  }

  delete(name: string): boolean {
    const found = this.#entries.delete(this.#names.keep(name));
    if (found) this.#names.release(1);
    return found;
  }

  /** Empties the map, which frees its room for the tally that the entries go into. */
  drain(): [string, Value][] {
    const entries = [...this.#entries];
    this.#entries.clear();
    this.#names.release(entries.length);
    return entries;
  }
}
