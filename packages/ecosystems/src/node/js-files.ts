import type { NameStore } from "../reports/names.ts";

const SCRIPT = /\.[cm]?[jt]sx?$/;
const TEST_FILE = /(?:^|\/)(?:tests?|specs?|__tests__)\/|(?:^|[/._-])(?:test|spec)\.\w+$|(?:^|\/)test-/;

/**
 * node:test reports a file that gave no test as though it were one, named by its path: absolute in Node 20, relative
 * later. People name tests `index.js` and `/static/app.js` too, so the path must be the project's or look like a test's.
 */
export function namesTestFile(name: string, names: NameStore): boolean {
  if (name.startsWith("/") && SCRIPT.test(name) && !names.relative(name).startsWith("/")) return true;
  return namesScript(name) && TEST_FILE.test(name) && !name.includes("fixtures/");
}

export function namesScript(name: string): boolean {
  return SCRIPT.test(name) && !name.includes(" ");
}

/** jest and vitest put a project's label, such as `unit` or `|@scope/a|`, before the path. */
export function withoutProjectLabel(text: string): string {
  const [first = "", ...rest] = text.trim().split(/ +/);
  // A first word that names a folder starts a path with a space in it.
  const labelled = rest.length > 0 && (!first.includes("/") || /^[@|]/.test(first));
  return (labelled ? rest.join(" ") : text.trim()).replace(/^\.\//, "");
}
