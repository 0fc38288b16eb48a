import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { type ESTree, parseSync } from "vite";

/** A top-level statement of a declaration file. */
export interface Declaration {
  name: string;
  node: ESTree.Node;
  module: Module;
}

export interface Module {
  file: string;
  source: string;
  declared: Declaration[];
  /** The names that it imports or exports again, and where each comes from. */
  links: Map<string, { from: string; name: string; isExported: boolean; isTypeOnly: boolean }>;
}

/** Writes the declarations of these entry points' sources under `out`, so that no stale build is read. */
export function emitDeclarations(root: string, entries: readonly string[], out: string): void {
  const compilerOptions = {
    ...{ noEmit: false, noCheck: true, emitDeclarationOnly: true, removeComments: true },
    ...{ rootDir: root, outDir: out, typeRoots: [path.join(root, "node_modules/@types")] },
  };
  const config = { extends: path.join(root, "tsconfig.json"), compilerOptions, include: [], files: entries };
  fs.writeFileSync(path.join(out, "tsconfig.json"), JSON.stringify(config));
  execFileSync(path.join(root, "node_modules/.bin/tsc"), ["-p", out], { stdio: "inherit" });
}

export class Declarations {
  readonly #modules = new Map<string, Module>();

  moduleAt(file: string): Module {
    const module = this.#modules.get(file) ?? readModule(file);
    this.#modules.set(file, module);
    return module;
  }

  /** What a name stands for in a module: a type, a value or both. Nothing, if it is another package's. */
  find(module: Module, name: string): Declaration[] {
    const link = module.links.get(name);
    if (!link) return module.declared.filter((declaration) => declaration.name === name);
    return this.follow(module, link.from, link.name);
  }

  /** As `find`, for a name that a module takes `from` another. */
  follow(module: Module, from: string, name: string): Declaration[] {
    if (!from.startsWith(".")) return [];
    const source = this.moduleAt(path.resolve(path.dirname(module.file), from.replace(/\.[jt]s$/, ".d.ts")));
    return name === "*" ? this.exportsOf(source) : this.find(source, name);
  }

  exportsOf(index: Module): Declaration[] {
    const linked = [...index.links].flatMap(([name, { isExported }]) => (isExported ? this.find(index, name) : []));
    return [...index.declared, ...linked];
  }
}

function readModule(file: string): Module {
  const source = fs.readFileSync(file, "utf8");
  const module: Module = { file, source, declared: [], links: new Map() };
  const nameOf = (node: ESTree.Node) => source.slice(node.start, node.end);
  for (const statement of parseSync(file, source).program.body) {
    if (statement.type === "ExportAllDeclaration") {
      if (!statement.exported) throw new Error(`${file} has "export *"; name each export`);
      module.links.set(nameOf(statement.exported), {
        from: statement.source.value,
        name: "*",
        isExported: true,
        isTypeOnly: false,
      });
    } else if (statement.type === "ImportDeclaration") {
      for (const specifier of statement.specifiers) {
        const name = nameOf("imported" in specifier ? specifier.imported : specifier.local);
        module.links.set(specifier.local.name, {
          from: statement.source.value,
          name,
          isExported: false,
          isTypeOnly: false,
        });
      }
    } else if (statement.type === "ExportNamedDeclaration" && statement.source) {
      for (const { local, exported, exportKind } of statement.specifiers) {
        const isTypeOnly = exportKind === "type" || statement.exportKind === "type";
        module.links.set(nameOf(exported), {
          from: statement.source.value,
          name: nameOf(local),
          isExported: true,
          isTypeOnly,
        });
      }
    } else {
      const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
      for (const named of node?.type === "VariableDeclaration" ? node.declarations : [node])
        if (named && "id" in named && named.id?.type === "Identifier")
          module.declared.push({ name: named.id.name, node: named, module });
    }
  }
  return module;
}
