import path from "node:path";
import { isTestPath } from "./conventions.ts";

const QUOTED =
  /(?:\b(from|import|require|require_relative|include)[ (]{0,2}|^[ \t]*(?:\w+ )?(?="))["']([^"'\n]{1,300})["']/gm;
const PYTHON = /^[ \t]*(?:from ([\w.]{1,300}) )?import ([\w., ]{1,300})?/gm;
const RUST = /\bmod (\w+);/g;

/** Reads a file's imports, and tells for a file that is named like a test whether it is among them. */
export function importsOf(importer: string, text: string): (file: string) => boolean {
  const folder = path.posix.dirname(importer);
  const names = namesIn(importer, text);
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

/** Each import as a path, which starts with a dot if it is relative to the importer's folder. */
function namesIn(importer: string, text: string): string[] {
  if (importer.endsWith(".rs")) {
    const own = path.posix.basename(importer, ".rs");
    return [...text.matchAll(RUST)].flatMap(([, name]) => [`./${name}`, `./${own}/${name}`]);
  }
  if (importer.endsWith(".py")) {
    return [...text.matchAll(PYTHON)].flatMap(([, from, list = ""]) => {
      const members = list.split(/[ ,]+/).filter(Boolean);
      return from ? [from, ...members.map((member) => `${from}/${member}`)].map(pythonPath) : members.map(pythonPath);
    });
  }
  return [...text.matchAll(QUOTED)].flatMap(([, keyword, name = ""]) => {
    if (keyword === undefined) return importer.endsWith(".go") ? [name] : [];
    return keyword === "include" || keyword === "require_relative" ? [name, `./${name}`] : [name];
  });
}

function pythonPath(dotted: string): string {
  const name = dotted.replace(/^\.+/, "");
  const dots = dotted.length - name.length;
  return (dots === 0 ? "" : `./${"../".repeat(dots - 1)}`) + name.replaceAll(".", "/");
}
