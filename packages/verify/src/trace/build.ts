import path from "node:path";
import { folderOf, nearest, packageManager, runIn, scriptsOf } from "@twokey/ecosystems/internal";
import type { TreeFiles } from "../tree-files.ts";
import { parseShell } from "./shell.ts";
import type { Trace } from "./trace.ts";

const NOT_FOUND = /cannot find|can't open|not found|no such file|does not exist|failed to (?:resolve|load)|ENOENT/i;
const USUAL_OUTPUT = ["dist", "build", "out", "lib"];

/** The build that the sealed manifest offers, to be run from `folder`, unless the checks already run it. */
export async function inferBuild(files: TreeFiles, trace: Trace, folder: string): Promise<string | undefined> {
  for (const place of trace.scripts.has("build") ? [] : trace.places) {
    const manifest = nearest("package.json", place, files);
    if (manifest === undefined) continue;
    const manager = packageManager((lockfile) => nearest(lockfile, place, files) !== undefined);
    const scripts = scriptsOf(await files.read(manifest));
    const script = ["build", "compile"].find((name) => name in scripts);
    const isWorkspace = manager === "pnpm" && files.has(path.posix.join(folderOf(manifest), "pnpm-workspace.yaml"));
    if (script) return runIn(folder, folderOf(manifest), `${manager} run ${script}`);
    if (isWorkspace) return runIn(folder, folderOf(manifest), "pnpm -r --if-present run build");
  }
  const makefile = trace.programs.has("make") ? undefined : nearest("Makefile", folder, files);
  const target = makefile && /^(build|all)\s*:/m.exec((await files.read(makefile)) ?? "")?.[1];
  return makefile && target ? runIn(folder, folderOf(makefile), `make ${target}`) : undefined;
}

/** The folders and files that build scripts and compiler settings name, and that are not sources. */
export async function declaredOutput(files: TreeFiles, trace: Trace, build = ""): Promise<string[]> {
  const output = new Set<string>();
  for (const place of trace.places) {
    const home = folderOf(nearest("package.json", place, files) ?? place);
    const scripts = Object.entries(scriptsOf(await files.read(path.posix.join(home, "package.json"))));
    const texts = [
      build,
      ...scripts.filter(([name]) => /^(?:pre|post)?(?:build|compile)/.test(name)).map(([, text]) => text),
    ];
    const words = texts.flatMap((text) => [
      ...parseShell(text).flatMap((command) => command.words.slice(1)),
      ...[...text.matchAll(/> ?([\w./-]+)/g)].map(([, target = ""]) => target),
    ]);
    const tsconfig = (await files.read(path.posix.join(home, "tsconfig.json"))) ?? "";
    for (const word of [...words, /"outDir"\s*:\s*"([^"]+)"/.exec(tsconfig)?.[1] ?? ""]) {
      const file = path.posix.join(home, word.replace(/^--?[\w-]+=/, "")).replace(/\/$/, "");
      if (/^[\w.][\w./-]*$/.test(file) && !/(?:^|\/)(?:\.env|node_modules|\.?$)/.test(file)) output.add(file);
    }
  }
  return [...output].filter((file) => !files.has(file) && !files.hasFolder(file));
}

/** Whether a failed check, by its command or its output, was looking for something that a build makes. */
export function missesOutput(
  evidence: { commands: readonly string[]; output: string },
  files: TreeFiles,
  declared: readonly string[],
): boolean {
  const names = [
    ...USUAL_OUTPUT.filter((name) => !files.hasFolder(name)),
    ...declared.map((file) => path.posix.basename(file)),
  ];
  const complaints = missingFileComplaints(evidence.output.split("\n"));
  const mentioned = new Set(
    [...complaints, ...evidence.commands].flatMap((text) => text.match(/[\w.-]+(?=\/)|(?<=\/)[\w.-]+/g) ?? []),
  );
  return names.some((name) => mentioned.has(name)) || /failed to resolve entry for package/i.test(evidence.output);
}

export function missingFileComplaints(lines: readonly string[]): string[] {
  return lines.filter((line) => NOT_FOUND.test(line));
}
