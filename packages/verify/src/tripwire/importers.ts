import path from "node:path";
import { ecosystemOf } from "@twokey/ecosystems";
import { hasTripwires, Resolver, reachFrom } from "@twokey/ecosystems/internal";
import type { Store, TreeEntry } from "@twokey/workspace";
import { readTexts } from "./blobs.ts";

/** Tells whether a test imports a file of the tree, directly or through other files. Starting a program is no import. */
export function importedByTests(
  store: Store,
  entries: ReadonlyMap<string, TreeEntry>,
  isTest: (file: string) => boolean,
): (file: string) => Promise<boolean> {
  let graph: Promise<Graph> | undefined;
  return async (file) => {
    if (file.endsWith(".go")) return hasGoTests(file, [...entries.keys()]);
    graph ??= Graph.load(store, entries, isTest);
    return (await graph).leadsToTest(file);
  };
}

function hasGoTests(file: string, paths: readonly string[]): boolean {
  return paths.some((other) => other.endsWith("_test.go") && path.posix.dirname(other) === path.posix.dirname(file));
}

/** It is walked backwards from the file in question, so that only the files that mention it are parsed. */
class Graph {
  readonly #texts: ReadonlyMap<string, string>;
  readonly #isTest: (file: string) => boolean;
  readonly #resolver: Resolver;
  readonly #imports = new Map<string, Set<string>>();

  private constructor(texts: ReadonlyMap<string, string>, isTest: (file: string) => boolean) {
    this.#texts = texts;
    this.#isTest = isTest;
    this.#resolver = new Resolver(texts);
  }

  static async load(
    store: Store,
    entries: ReadonlyMap<string, TreeEntry>,
    isTest: (file: string) => boolean,
  ): Promise<Graph> {
    const files = [...entries].filter(([file]) => /\.(?:[cm]?[jt]sx?|py)$|(?:^|\/)package\.json$/.test(file));
    const texts = await readTexts(
      store,
      files.map(([, entry]) => entry),
    );
    return new Graph(new Map(files.map(([file, { id }]) => [file, texts.get(id) ?? ""])), isTest);
  }

  async leadsToTest(start: string): Promise<boolean> {
    const reached = new Set([start]);
    for (const file of reached) {
      const name = this.#resolver.isEntry(file) ? "" : path.posix.parse(file).name;
      for (const [importer, text] of this.#texts) {
        if (reached.has(importer) || !hasTripwires(importer) || !text.includes(name)) continue;
        if (!(await this.#importsOf(importer, text)).has(file)) continue;
        if (this.#isTest(importer)) return true;
        reached.add(importer);
      }
    }
    return false;
  }

  async #importsOf(file: string, text: string): Promise<Set<string>> {
    const known = this.#imports.get(file);
    if (known) return known;
    const specifiers = await specifiersIn(file, text, this.#isTest(file)).catch(() => []);
    const found = new Set([...new Set(specifiers)].flatMap((specifier) => this.#resolver.resolve(file, specifier)));
    this.#imports.set(file, found);
    return found;
  }
}

/** A test runs all of its code. Any other file counts for what it imports as it loads. */
async function specifiersIn(file: string, text: string, isTest: boolean): Promise<string[]> {
  const program = await ecosystemOf(file)?.parse?.(file, text);
  if (!program) return [];
  const nodes = isTest ? program.nodes : [...reachFrom(program, [program.root]).keys()];
  return nodes.flatMap((node) => {
    const name =
      program.language === "python" &&
      node.kind === "module" &&
      node.parent?.kind === "member" &&
      node.parent.kids[1]?.text;
    // In `from a import b`, `b` may be a module.
    return name ? [`${node.text}${node.text.endsWith(".") ? "" : "."}${name}`] : program.loads(node);
  });
}
