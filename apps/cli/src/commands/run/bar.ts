import fs from "node:fs";
import path from "node:path";
import { asList, type ContractSource, contentOf, readContractText } from "@twokey/contract";
import { UsageError } from "@twokey/core";
import type { Options } from "../../options/parse.ts";
import { readTextFile } from "../../options/text-file.ts";

const NOT_TESTS = [".git", ".DS_Store", "__pycache__", "node_modules"];
const HELD_OUT = { entries: 10_000, bytes: 32 * 1024 * 1024, depth: 32 };

/**
 * The contract that these layers of options ask for, the later over the earlier. A contract file is the whole bar
 * as far as the layers below it go. `root` is the top of what the worker can see.
 */
export async function contractFrom(
  allLayers: readonly Options[],
  root: string,
  read = readContractFile,
): Promise<ContractSource> {
  const layers = allLayers.slice(
    Math.max(
      0,
      allLayers.findLastIndex((layer) => layer.contract !== undefined),
    ),
  );
  const options: Options = Object.assign({}, ...layers);
  const file = options.contract === undefined ? undefined : await read(options.contract);
  if (options.contract !== undefined && file?.holdout) requireUnseen(options.contract, root, "has held-out files and");
  const added = (name: "protect" | "unprotect" | "pass-env" | "known-failure") =>
    layers.flatMap((layer) => layer[name] ?? []);
  const smoke = (options.smoke ?? []).map((run) => ({ kind: "smoke" as const, run }));
  const given = {
    setup: options["setup-cmd"],
    build: options["build-cmd"],
    inPlace: options["verify-in-place"],
    repeat: options.repeat,
    requireEvidence: options["require-evidence"],
    rubric: options.rubric,
    holdout: options.holdout === undefined ? undefined : readHoldout(options.holdout, root),
    holdoutRun: options["holdout-cmd"],
    review: options.review,
    adversarial: options.adversarial,
    quorum:
      options["approver-quorum"] ??
      file?.quorum ??
      allLayers.findLast((layer) => layer["approver-models"])?.["approver-models"]?.length,
  };
  return {
    ...file,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
    checks: [...asList(file?.checks), ...(options["verify-cmd"] ?? []), ...smoke],
    protect: [...asList(file?.protect), ...added("protect")],
    unprotect: [...asList(file?.unprotect), ...added("unprotect")],
    knownFailures: [...asList(file?.knownFailures), ...added("known-failure")],
    env: [...asList(file?.env), ...added("pass-env")],
  };
}

export async function readContractFile(file: string): Promise<ContractSource> {
  return readContractText(await readTextFile(file), file);
}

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

function requireUnseen(place: string, root: string, what: string): void {
  if (!`${fs.realpathSync(place)}/`.startsWith(path.join(fs.realpathSync(root), "/"))) return;
  throw new UsageError(`${place} ${what} is inside the project, where the worker would see them; move it outside`);
}
