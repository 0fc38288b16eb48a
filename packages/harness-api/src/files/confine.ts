import fs from "node:fs";
import path from "node:path";
import { mayWrite, type TurnRequest } from "@twokey/harness-kit";

/** A path inside the working folder, with no link left in it. It need not exist. */
export interface Place {
  root: string;
  absolute: string;
  /** Relative to the root. */
  name: string;
}

/** Resolves a path that the model gave. Throws if it leads out of the working folder, or would write into `.git`. */
export function confine(
  cwd: string,
  given: string,
  purpose: "read" | "write",
  sandbox?: TurnRequest["sandbox"],
): Place {
  const root = fs.realpathSync.native(cwd);
  const written = path.resolve(root, given);
  const absolute = withoutLinks(written, given);
  const name = path.relative(root, absolute);
  if (name.split(path.sep)[0] === "..") throw new Error(`${given} is outside the working folder`);
  const parts = [name, path.relative(root, written)].flatMap((each) => each.toLowerCase().split(path.sep));
  if (purpose === "write" && parts.includes(".git")) throw new Error(`${given} is in .git, which tools may not write`);
  if (purpose === "write" && sandbox && !mayWrite(sandbox, absolute)) throw new Error(`${given} is read-only here`);
  return { root, absolute, name: name || "." };
}

function withoutLinks(file: string, given: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const resolved = path.join(withoutLinks(path.dirname(file), given), path.basename(file));
  // A write would follow such a link and create its target, wherever that is.
  if (isLink(resolved)) throw new Error(`${given} leads through a link whose target does not exist`);
  return resolved;
}

function isLink(file: string): boolean {
  return fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}
