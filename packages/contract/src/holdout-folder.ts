import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { contentOf } from "./file.ts";
import type { ContractSource } from "./source.ts";

const NOT_TESTS = [".git", ".DS_Store", "__pycache__", "node_modules"];

const HELD_OUT = { entries: 10_000, bytes: 32 * 1024 * 1024, depth: 32 };

/** Each file of the folder, at the path that it will have in the project. */
export function readHoldout(folder: string, root?: string): NonNullable<ContractSource["holdout"]> {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(
      `--holdout ${folder} is not a folder; give one that holds the tests at the paths that they would have in the project`,
    );
  }
  if (root !== undefined) requireUnseen(folder, root, "holds held-out files and");
  const excess = (limit: string) =>
    new UsageError(`--holdout ${folder} is past the limit of ${limit}; check that it is the right folder`);
  let [entries, bytes] = [0, 0];
  const walk = (inner: string): NonNullable<Extract<ContractSource["holdout"], readonly unknown[]>> =>
    fs.readdirSync(path.join(folder, inner)).flatMap((name) => {
      const [file, stat] = [
        path.posix.join(inner, name),
        fs.statSync(path.join(folder, inner, name), { throwIfNoEntry: false }),
      ];
      if (NOT_TESTS.includes(name) || !(stat?.isDirectory() || stat?.isFile())) return [];
      if (++entries > HELD_OUT.entries) throw excess(`${HELD_OUT.entries} files and folders`);
      if (file.split("/").length > HELD_OUT.depth) throw excess(`${HELD_OUT.depth} levels of folders`);
      if (stat.isDirectory()) return walk(file);
      bytes += stat.size;
      if (bytes > HELD_OUT.bytes) throw excess(`${HELD_OUT.bytes / 2 ** 20} MiB`);
      return [
        { path: file, ...contentOf(fs.readFileSync(path.join(folder, file))), executable: (stat.mode & 0o100) !== 0 },
      ];
    });
  const files = walk("");
  if (files.length === 0)
    throw new UsageError(`--holdout ${folder} has no files; put the held-out tests in it, or drop the flag`);
  return files;
}

export function requireUnseen(place: string, root: string, what: string): void {
  if (!`${fs.realpathSync(place)}/`.startsWith(path.join(fs.realpathSync(root), "/"))) return;
  throw new UsageError(`${place} ${what} is inside the project, where the worker would see them; move it outside`);
}
