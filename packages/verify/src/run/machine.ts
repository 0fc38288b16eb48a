import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { ECOSYSTEMS } from "@twokey/ecosystems";
import { TEST_RUNNERS } from "@twokey/ecosystems/internal";
import { findProgram } from "@twokey/process";
import type { Trace } from "../trace/trace.ts";

/** Launchers start these without the check naming them. */
const INTERPRETERS = ["sh", "bash", "env", "node", "python", "python3"];
const INHERITED_FILES = ECOSYSTEMS.flatMap(({ inheritedFiles = [] }) => inheritedFiles);
const ASSERTION_LIBRARIES = ["chai", "expect", "should"];
const LARGEST_HASHED = 64 * 1024;

/**
 * A fingerprint of each program that the checks run, and of the configuration that they inherit, by its name.
 * What lies within `root` is left out, since it is held in place by other means.
 */
export function surveyMachine(trace: Trace, root: string, searchPath: string): Record<string, string> {
  const outside = searchPath
    .split(":")
    .filter((folder) => path.isAbsolute(folder) && !`${folder}/`.startsWith(`${root}/`));
  const programs = [...new Set([...INTERPRETERS, ...trace.programs])];
  const survey: Record<string, string> = {};
  for (const name of programs) {
    const file = findProgram(name, { cwd: root, path: outside.join(":") });
    if (file) survey[name] = `${file}\0${fingerprint(file)}`;
  }
  for (let folder = root; folder !== path.dirname(folder); ) {
    folder = path.dirname(folder);
    const hasTools = fs.existsSync(path.join(folder, "node_modules/.bin"));
    const names = [...INHERITED_FILES, ...(hasTools ? programs.map((name) => `node_modules/.bin/${name}`) : [])];
    for (const file of names.map((name) => path.join(folder, name))) {
      if (!fs.existsSync(file)) continue;
      // What lies beside a room is linked there, and is the same from every room.
      const place = folder === path.dirname(root) ? fs.realpathSync(file) : file;
      survey[place] = `${place}\0${fingerprint(file)}`;
    }
  }
  return survey;
}

/** The files that have changed, appeared in another's place, or gone. A program that is newly installed is fine. */
export function machineChanges(
  sealed: Readonly<Record<string, string>>,
  now: Readonly<Record<string, string>>,
): string[] {
  const names = new Set([...Object.keys(sealed), ...Object.keys(now).filter((name) => path.isAbsolute(name))]);
  return [...names]
    .filter((name) => sealed[name] !== now[name])
    .map((name) => (now[name] ?? sealed[name] ?? "").split("\0")[0] ?? name);
}

/** The test tools that resolve to the project's own files rather than to an installed package. */
export function localTools(trace: Trace, root: string, machine: Readonly<Record<string, string>>): string[] {
  const names = new Set([
    ...TEST_RUNNERS,
    ...ASSERTION_LIBRARIES,
    ...Object.keys(machine).filter((name) => !path.isAbsolute(name)),
  ]);
  const isLocal = (file: string) =>
    fs.existsSync(file) && /^(?!.*node_modules\/)|@file\+/.test(path.relative(root, fs.realpathSync(file)));
  const folders = [...new Set(["", ...trace.places])].map((place) => path.join(root, place, "node_modules"));
  return [...names].filter((name) =>
    folders.some(
      (folder) => isLocal(path.join(folder, ".bin", name)) || (!(name in machine) && isLocal(path.join(folder, name))),
    ),
  );
}

/** Small files go by content, because version managers rewrite their shims unchanged. */
function fingerprint(file: string): string {
  const { size, mtimeMs } = fs.statSync(file);
  try {
    if (size <= LARGEST_HASHED) return createHash("sha256").update(fs.readFileSync(file)).digest("hex");
  } catch {
    // A program can be executable without being readable.
  }
  return `${size} ${mtimeMs}`;
}
