import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { COMMANDS } from "../../apps/cli/src/options/commands.ts";
import { OPTION_NAMES, optionOf } from "../../apps/cli/src/options/table.ts";
import { type Declaration, Declarations, emitDeclarations } from "./declarations.ts";
import { fullShapeOf, signatureOf } from "./signature.ts";

const ROOT = path.resolve(import.meta.dirname, "../..");
const NOTICE = "Written by `npm run docs`. A line that is removed or changed here may break a user's program.";

/** The text of each file of test/compatibility/api/, by its name. */
export function renderApiReports(): Map<string, string> {
  const entryOf = (name: string) => `packages/${name}/src/index.ts`;
  const names = fs
    .readdirSync(path.join(ROOT, "packages"))
    .filter((name) => fs.existsSync(path.join(ROOT, entryOf(name))));
  const out = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-api-"));
  try {
    emitDeclarations(
      ROOT,
      names.map((name) => path.join(ROOT, entryOf(name))),
      out,
    );
    const reports = names.map((name) => {
      const entry = path.join(out, entryOf(name).replace(/ts$/, "d.ts"));
      return [`${name}.md`, packageReport(`@twokey/${name}`, entry)] as const;
    });
    return new Map([["twokey.md", cliReport()], ...reports]);
  } finally {
    fs.rmSync(out, { recursive: true });
  }
}

function packageReport(title: string, entry: string): string {
  const declarations = new Declarations();
  const index = declarations.moduleAt(entry);
  const links = [...index.links].filter(([, { isExported }]) => isExported);
  const names = [
    ...index.declared.map(({ name }) => name),
    ...links.map(([name, { from, isTypeOnly }]) =>
      [name, isTypeOnly && "(type)", !from.startsWith(".") && `from ${from}`].filter(Boolean).join(" "),
    ),
  ];
  const reached = new Set(declarations.exportsOf(index));
  // A type that is not exported is public all the same if a signature names it. The set grows as it is walked.
  for (const { node, module } of reached) {
    const text = module.source.slice(node.start, node.end);
    for (const [, from = "", name = ""] of text.matchAll(/import\("(\.[^"]+)"\)\.(\w+)/g))
      for (const used of declarations.follow(module, from, name)) reached.add(used);
    for (const name of new Set(text.match(/(?<![.\w"])[A-Z]\w*|(?<=typeof )\w+/g)))
      for (const used of declarations.find(module, name)) reached.add(used);
  }
  const sorted = [...reached].sort(byName);
  const shapes = new Map(sorted.map((declaration) => [fullShapeOf(declaration), declaration.name]));
  const nameOf = (shape: string) => (/\n|" \| "/.test(shape) ? shapes.get(shape) : undefined);
  const signatures = sorted.map((declaration) => signatureOf(declaration, nameOf).replace(/import\("[^"]+"\)\./g, ""));
  return page(title, { Exports: names.sort(), Signatures: signatures });
}

function byName(a: Declaration, b: Declaration): number {
  return a.name === b.name ? 0 : a.name < b.name ? -1 : 1;
}

function cliReport(): string {
  const commands = Object.entries<{ usage: string; options: readonly string[] }>(COMMANDS)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, { usage, options }]) => [`twokey ${usage}`, ...options.map((name) => `  --${name}`).sort()]);
  const flags = OPTION_NAMES.toSorted().map((name) => {
    const { short, value, kind, scope, default: usual } = optionOf(name);
    const flag = [`--${name}`, value, short && `(-${short})`].filter(Boolean).join(" ");
    return `${flag}: ${[kind, scope, usual && `default ${usual}`].filter(Boolean).join(", ")}`;
  });
  return page("twokey", { Commands: commands, Flags: flags });
}

function page(title: string, sections: Record<string, string[]>): string {
  const blocks = Object.entries(sections).map(
    ([heading, lines]) => `## ${heading}\n\n\`\`\`text\n${lines.join("\n")}\n\`\`\`\n`,
  );
  return [`# ${title}\n`, `${NOTICE}\n`, ...blocks].join("\n");
}
