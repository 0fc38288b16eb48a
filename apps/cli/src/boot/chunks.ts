import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { CodeCache } from "./code-cache.ts";
import { withUsualFlags } from "./heap.ts";

/** Below this many characters, compiling is as quick as reading what was compiled before. */
const WORTH_KEEPING = 20_000;

/** What the build makes of each file of the bundle. */
type Chunk = (
  module: { exports: unknown },
  require: (id: string) => unknown,
  importModule: (id: string) => Promise<unknown>,
  url: string,
) => void;

/** Loads the bundle's files in place of Node, whose own loader keeps no compiled code before version 22. */
export class Chunks {
  readonly #folder: string;
  readonly #cache = new CodeCache();
  readonly #modules = new Map<string, { exports: unknown }>();
  readonly #compiled: { name: string; source: Buffer; script: Script }[] = [];

  constructor(folder: string) {
    this.#folder = folder;
  }

  load(name: string): unknown {
    const known = this.#modules.get(name);
    if (known) return known.exports;
    const filename = path.join(this.#folder, name);
    const source = fs.readFileSync(filename);
    const isLarge = source.length >= WORTH_KEEPING;
    const cachedData = isLarge ? this.#cache.read(name, source) : undefined;
    const script = withUsualFlags(() => new Script(source.toString(), { filename, cachedData }));
    if (isLarge && (!cachedData || script.cachedDataRejected)) this.#compiled.push({ name, source, script });

    const module = { exports: {} };
    this.#modules.set(name, module);
    const own = (id: string) => this.load(path.basename(id));
    (script.runInThisContext() as Chunk)(
      module,
      (id) => (id.startsWith("./") ? own(id) : require(id)),
      async (id) => (id.startsWith("./") ? own(id) : import(id)),
      pathToFileURL(filename).href,
    );
    return module.exports;
  }

  /** Stores all that has been compiled so far, for the next process. */
  keepCode(): void {
    if (this.#compiled.length === 0) return;
    const entries = this.#compiled.map(({ script, ...chunk }) => ({
      ...chunk,
      code: withUsualFlags(() => script.createCachedData()),
    }));
    this.#cache.write(entries, fs.readdirSync(this.#folder));
  }
}
