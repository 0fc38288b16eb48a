import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import type { Piece, SkillHarness } from "./kit.ts";
import { type Manifest, readManifest, writeManifest } from "./manifest.ts";
import { type Action, type FileAction, stepFor } from "./step.ts";

export interface Outcome {
  path: string;
  action: Action;
  note?: string;
  /** Where the file is kept as it was. */
  copy?: string;
}

interface Request {
  harnesses: readonly SkillHarness[];
  remove: boolean;
  force: boolean;
  dryRun: boolean;
}

const MOST_LINKS = 40;

/** Installs, updates or removes a kit under `folder`. Only the kit's own paths are touched, whatever a manifest says. */
export function settleSkills(folder: string, kit: readonly Piece[], request: Request): Outcome[] {
  const root = fs.realpathSync(folder);
  const manifest = readManifest(root);
  const isChosen = ({ harness }: Piece) => harness !== undefined && request.harnesses.includes(harness);
  const othersStay = request.remove && kit.some((one) => one.harness && !isChosen(one) && manifest.files[one.path]);
  const pieces = kit.filter((piece) => (piece.harness ? isChosen(piece) : !othersStay));
  const outcomes: Outcome[] = [];
  try {
    // All is read before anything is written, so a file that cannot be read stops it with nothing changed.
    const plans = pieces.map((piece) => planFor(piece, { root, kit, manifest, request }));
    for (const { piece, file, step } of plans) {
      if (step) outcomes.push(carryOut(step, { root, file, manifest, dryRun: request.dryRun, name: piece.path }));
      if (step?.installed) manifest.files[piece.path] = step.installed;
      else delete manifest.files[piece.path];
    }
    if (request.remove && !request.dryRun)
      removeFolders(
        root,
        manifest,
        plans.map(({ file }) => file),
      );
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    throw new UsageError(`cannot ${request.remove ? "remove" : "install"} the skills: ${error.message}`);
  } finally {
    if (!request.dryRun) writeManifest(root, manifest);
  }
  return outcomes;
}

function planFor(
  piece: Piece,
  { root, kit, manifest, request }: { root: string; kit: readonly Piece[]; manifest: Manifest; request: Request },
): { piece: Piece; file: string; step?: FileAction } {
  const placeOf = (one: Piece) => destination(path.join(root, one.path));
  const file = placeOf(piece);
  const installed = manifest.files[piece.path];
  const skip = (step: FileAction) => ({ piece, file, step: request.remove ? undefined : step });
  if (!file.startsWith(path.join(root, "/"))) return skip({ action: "kept", note: "a link leads out of the project" });
  const twin = kit.find((one) => (!one.harness || request.harnesses.includes(one.harness)) && placeOf(one) === file);
  if (twin && twin !== piece) return skip({ action: "unchanged", note: `it is the same file as ${twin.path}` });
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) return skip({ action: "kept", note: "it is not a file" });
  return { piece, file, step: stepFor(piece, stats && fs.readFileSync(file, "latin1"), installed, request) };
}

function carryOut(
  { action, note, content, needsCopy }: FileAction,
  {
    root,
    file,
    name,
    manifest,
    dryRun,
  }: { root: string; file: string; name: string; manifest: Manifest; dryRun: boolean },
): Outcome {
  const copy = needsCopy ? path.relative(root, freeName(file)) : undefined;
  const outcome = { path: name, action, note: copy ? `yours is kept as ${copy}` : note, copy };
  if (dryRun || content === undefined) return outcome;
  if (copy) fs.copyFileSync(file, path.join(root, copy), fs.constants.COPYFILE_EXCL);
  if (content === null) fs.rmSync(file);
  else {
    for (const made of foldersAbove(file, root).toReversed()) {
      if (fs.existsSync(made)) continue;
      fs.mkdirSync(made);
      manifest.folders = [...new Set([...manifest.folders, path.relative(root, made)])];
    }
    replaceFile(file, content);
  }
  return outcome;
}

/** A full disk or a crash leaves the user's file as it was. `content` is its bytes, as Latin-1. */
export function replaceFile(file: string, content: string): void {
  const draft = `${file}.twokey-${process.pid}`;
  try {
    fs.writeFileSync(draft, content, { encoding: "latin1", flush: true });
    if (fs.existsSync(file)) fs.chmodSync(draft, fs.statSync(file).mode);
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function removeFolders(root: string, manifest: Manifest, files: readonly string[]): void {
  for (const folder of files.flatMap((file) => foldersAbove(file, root))) {
    const name = path.relative(root, folder);
    if (!manifest.folders.includes(name) || !fs.existsSync(folder) || fs.readdirSync(folder).length > 0) continue;
    fs.rmdirSync(folder);
    manifest.folders = manifest.folders.filter((other) => other !== name);
  }
}

/** Those inside `root`, the deepest first. */
function foldersAbove(file: string, root: string): string[] {
  const folder = path.dirname(file);
  return folder !== root && folder.startsWith(path.join(root, "/")) ? [folder, ...foldersAbove(folder, root)] : [];
}

/** Where a path leads through its links, also when nothing is there yet. */
export function destination(file: string, links = 0): string {
  if (links > MOST_LINKS) throw new UsageError(`${file} is a link that leads in a circle; mend it`);
  if (fs.existsSync(file)) return fs.realpathSync(file);
  const here = path.join(destination(path.dirname(file), links), path.basename(file));
  if (!fs.lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink()) return here;
  return destination(path.resolve(path.dirname(here), fs.readlinkSync(here)), links + 1);
}

function freeName(file: string, count = 1): string {
  const name = `${file}.bak${count === 1 ? "" : count}`;
  return fs.lstatSync(name, { throwIfNoEntry: false }) ? freeName(file, count + 1) : name;
}
