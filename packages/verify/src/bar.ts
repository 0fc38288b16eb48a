import fs from "node:fs";
import path from "node:path";
import { globMatcher } from "@twokey/contract/internal";
import type { Contract, ObjectId } from "@twokey/core";
import { type BarPreview, checksOf, type Project, repeatsOf } from "@twokey/core/internal";
import { cmakeFolders, inferSetup, protectedPartsOf } from "@twokey/ecosystems/internal";
import type { Store } from "@twokey/workspace";
import { type Protection, protectionFor } from "./protection/protection.ts";
import { declaredOutput, inferBuild } from "./trace/build.ts";
import { type Trace, traceCommands } from "./trace/trace.ts";
import { TreeFiles } from "./tree-files.ts";

/** A contract read against the tree that it is sealed on. It depends on nothing that the worker can change. */
export interface Bar {
  contract: Contract;
  project: Project;
  files: TreeFiles;
  trace: Trace;
  protection: Protection;
  /** The build to use if the tests turn out not to load without one. */
  offeredBuild?: string;
  declaredOutput: string[];
  /** The folders that the commands have CMake configure. Their objects can be kept. */
  cmakeFolders: string[];
}

export async function readBar(contract: Contract, project: Project, store: Store, tree: ObjectId): Promise<Bar> {
  const files = await TreeFiles.load(store, tree);
  const commands = [
    contract.setup,
    contract.build,
    contract.holdout?.run,
    ...checksOf(contract, "command").map(({ run }) => run),
  ];
  const gauges = contract.checks.flatMap((check) =>
    "run" in check && check.kind !== "command" && check.kind !== "probe" ? check : [],
  );
  const probing = checksOf(contract, "probe")
    .map(({ run }) => run)
    .filter((command) => !gauges.some(({ run }) => run === command));
  const trace = await traceCommands(
    [...commands.filter((command) => command !== undefined), ...probing],
    files,
    project,
    gauges,
  );
  return {
    contract,
    project,
    files,
    trace,
    protection: await protectionFor(
      { ...contract, protect: [...contract.protect, ...ownFiles(contract)] },
      files,
      trace,
      project.folder,
    ),
    offeredBuild: contract.build === undefined ? await inferBuild(files, trace, project.folder) : undefined,
    cmakeFolders: trace.steps
      .flatMap(({ words, folder }) => cmakeFolders(words).map((one) => path.posix.join(folder, one).replace(/\/$/, "")))
      .filter((folder) => /^\w[\w./-]*$/.test(folder) && !files.hasFolder(folder)),
    declaredOutput: await declaredOutput(files, trace, contract.build),
  };
}

export async function previewBar({
  contract,
  project,
  files,
  trace,
  protection,
  offeredBuild,
}: Bar): Promise<BarPreview> {
  const guarded: BarPreview["protected"] = {
    chosen: [],
    script: [],
    test: [],
    runner: [],
    manifest: [],
    "inline-tests": [],
  };
  for (const file of files.paths) {
    const guard = protection.guardOf(file);
    if (guard === "manifest") guarded.manifest.push(`${file} (${protectedPartsOf(file)})`);
    else if (guard && (guard !== "inline-tests" || protection.inline.includes(file))) guarded[guard].push(file);
  }
  const view = {
    has: (file: string) => files.has(file),
    read: (file: string) => files.read(file),
    isInstalled: (entry: string) => fs.existsSync(path.join(project.root, entry)),
  };
  const where = { folder: project.folder, places: trace.places };
  const heldOut = (contract.holdout?.files ?? []).map((file) => path.posix.join(project.folder, file.path));
  const infers = contract.setup === undefined && !contract.inPlace;
  return {
    inferredSetup: infers ? await inferSetup(view, where, { onlyMissing: false }) : undefined,
    inferredBuild: contract.inPlace ? undefined : offeredBuild,
    hasTests: protection.hasTests,
    repeat: repeatsOf(contract),
    protected: guarded,
    unprotectedInline: protection.unprotectedInline,
    awaited: [...trace.awaited].filter((file) => !heldOut.some((held) => `${held}/`.startsWith(`${file}/`))),
    idleGlobs: [...contract.protect, ...contract.unprotect].filter(
      (glob) => !files.paths.some(globMatcher([glob], project.folder)),
    ),
  };
}

/** The contract's own files, as globs. A manifest is left out, so that the worker may still add dependencies to it. */
function ownFiles({ files = [] }: Contract): string[] {
  return files
    .filter((file) => !protectedPartsOf(file.path))
    .map((file) => file.path.replace(/[*?[\]{}()!+@|]/g, "\\$&"));
}
