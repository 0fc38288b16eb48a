import path from "node:path";
import { isTestPath } from "./conventions.ts";
import { ecosystemOf } from "./ecosystems.ts";
import { quotedImports } from "./syntax/quoted-imports.ts";

/** Reads a file's imports, and tells for a file that is named like a test whether it is among them. */
export function importsOf(importer: string, text: string): (file: string) => boolean {
  const folder = path.posix.dirname(importer);
  const names = (ecosystemOf(importer)?.importsIn ?? quotedImports)(importer, text);
  const relative = new Set(
    names.filter((name) => name.startsWith(".")).map((name) => moduleOf(path.posix.join(folder, name))),
  );
  const others = names.filter((name) => !name.startsWith(".")).map((name) => moduleOf(name.replace(/^[@~#]\//, "")));
  return (file) => {
    const extension = path.posix.extname(file);
    if (extension === ".go") return names.some((name) => name.endsWith(`/${path.posix.dirname(file)}`));
    const module = moduleOf(file);
    // `import utils` may mean any utils, so a name that is searched for counts only if it shows the test-like part.
    const isMeant = (name: string) =>
      `/${module}`.endsWith(`/${name}`) && (/test|spec/i.test(name) || isTestPath(`${name}/_${extension}`));
    return relative.has(module) || others.some(isMeant);
  };
}

function moduleOf(file: string): string {
  return file.replace(/(?:\/(?:index|__init__|mod))?(?:\.\w+)?$/, "");
}
