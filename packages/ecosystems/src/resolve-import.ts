import path from "node:path";
import * as z from "zod";

const { basename, dirname, join } = path.posix;

const BUILD_FOLDER = /(^|\/)(?:dist|build|lib|out)(?:\/(?:esm|cjs|src))?(?=\/|$)/;
const Manifest = z.object({
  name: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
});

/** Finds the files of a tree that an import may mean, without running the project's resolver. */
export class Resolver {
  /** Files by their path without an extension, and an index or `__init__` also by its folder. */
  readonly #modules = new Map<string, string[]>();
  readonly #byName = new Map<string, string[]>();
  readonly #packages = new Map<string, string>();
  readonly #entries = new Map<string, string[]>();

  constructor(texts: ReadonlyMap<string, string>) {
    for (const [file, text] of texts) {
      if (basename(file) === "package.json") this.#addPackage(dirname(file), text);
      else for (const module of new Set([stripped(file), moduleOf(file)])) this.#addModule(module, file);
    }
  }

  resolve(importer: string, specifier: string): string[] {
    const isPython = importer.endsWith(".py");
    const found = isPython ? this.#python(importer, specifier) : this.#javascript(importer, specifier);
    return found.filter((file) => file.endsWith(".py") === isPython);
  }

  /** Whether a file can be imported without its own name being written. */
  isEntry(file: string): boolean {
    return moduleOf(file) !== stripped(file) || [...this.#entries.keys()].some((home) => this.#at(home).includes(file));
  }

  #javascript(importer: string, specifier: string): string[] {
    if (specifier.startsWith(".")) return this.#at(join(dirname(importer), specifier));
    const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const home = this.#packages.get(name);
    if (home !== undefined) return [...this.#at(join(home, rest)), ...this.#at(join(home, "src", rest))];
    const aliased = /^(?:[@~#$]\/|[#~]|(?=src\/))(.+)/.exec(specifier)?.[1];
    return aliased ? this.#endingIn(stripped(aliased)).flatMap((module) => this.#at(module)) : [];
  }

  #at(place: string): string[] {
    const target = place.replace(/\/$/, "");
    const candidates = [target, ...(this.#entries.get(target) ?? [])].map(stripped);
    return candidates.flatMap(
      (module) => this.#modules.get(module) ?? this.#modules.get(module.replace(BUILD_FOLDER, "$1src")) ?? [],
    );
  }

  /** Importing `a.b` runs `a/__init__.py` too. */
  #python(importer: string, specifier: string): string[] {
    const name = specifier.replace(/^\.+/, "");
    const dots = specifier.length - name.length;
    const parts = name.split(".").filter(Boolean);
    const roots =
      dots > 0 ? [join(dirname(importer), "../".repeat(dots - 1), ".")] : this.#roots(importer, parts[0] ?? "");
    return roots.flatMap((root) =>
      [...parts, ""].flatMap((_, depth) =>
        depth === 0 && dots === 0
          ? []
          : (this.#modules.get(join(root, ...parts.slice(0, depth)).replace(/\/$/, "")) ?? []),
      ),
    );
  }

  /** The folders from which a top-level name may be imported: those above the importer if any has it, or else all. */
  #roots(importer: string, top: string): string[] {
    const isPackage = (folder: string) => folder !== "." && this.#modules.has(join(folder, "__init__"));
    const roots = this.#endingIn(top)
      .map(dirname)
      .filter((root) => !isPackage(root));
    const near = roots.filter((root) => `./${importer}`.startsWith(`./${root}/`.replace(/(?:\.|src)\/$/, "")));
    return near.length > 0 ? near : roots;
  }

  #endingIn(suffix: string): string[] {
    return (this.#byName.get(basename(suffix)) ?? []).filter((module) => `/${module}`.endsWith(`/${suffix}`));
  }

  #addModule(module: string, file: string): void {
    this.#modules.set(module, [...(this.#modules.get(module) ?? []), file]);
    // Folders are listed too, since a Python package needs no `__init__.py`.
    for (let place = module; place !== "."; place = dirname(place)) {
      const known = this.#byName.get(basename(place)) ?? [];
      if (known.includes(place)) break;
      known.push(place);
      this.#byName.set(basename(place), known);
    }
  }

  #addPackage(home: string, text: string): void {
    try {
      const { name, main, exports } = Manifest.parse(JSON.parse(text));
      const own = typeof exports === "object" && exports !== null && "." in exports ? exports["."] : exports;
      const targets = JSON.stringify(own ?? "").match(/(?<=")\.\/[^"]+/g) ?? [];
      this.#entries.set(
        home,
        [...targets, ...(main ? [main] : [])].map((entry) => join(home, entry)),
      );
      if (name) this.#packages.set(name, home);
    } catch {
      // Node cannot import through a manifest that is broken either.
    }
  }
}

function stripped(file: string): string {
  return file.replace(/\.(?:[cm]?[jt]sx?|py)$/, "");
}

function moduleOf(file: string): string {
  return /^(?:index|__init__)$/.test(basename(stripped(file))) ? dirname(file) : stripped(file);
}
