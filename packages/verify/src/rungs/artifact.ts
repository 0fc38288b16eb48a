import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { checksOf, type Sha256 } from "@twokey/core/internal";
import type { TreeChange, TreeEntry } from "@twokey/workspace";
import { IgnoreRules, readBlobs, SealedRules } from "@twokey/workspace/internal";
import type { Bar } from "../bar.ts";
import type { VerifyContext } from "../run/context.ts";
import { entriesUnder } from "../run/entries.ts";
import { refusal } from "../run/execute.ts";
import type { ChangeInput, Rung, StageInput } from "./rung.ts";

/** One file of an artifact. */
interface Part {
  path: string;
  sha256: Sha256;
  hasContent: boolean;
  isNew: boolean;
}

const LINK_MODE = "120000";

/**
 * A file of the snapshot is new if it differs from the start tree. An ignored one is in no snapshot: it is new if the
 * build has just written it, or if it holds, in the venue or the user's folder, what neither held at the baseline.
 */
export const artifactRung: Rung<StageInput> = {
  async *judge(stage) {
    const { context } = stage;
    for (const { path: command } of checksOf(context.bar.contract, "artifact")) {
      const name = { kind: "artifact", command, against: "sealed" } as const;
      const target = path.posix.join(context.bar.project.folder, command);
      const parts = await partsOf(target, context, stage);
      const filled = parts.filter(({ hasContent }) => hasContent);
      const problem = parts.length === 0 ? "missing" : filled.length === 0 ? "empty" : "stale";
      yield filled.some(({ isNew }) => isNew)
        ? { ...name, status: "pass", durationMs: 0, sha256: hashOf(target, parts) }
        : refusal(name, { code: "artifact", problem });
    }
  },
};

/** What a plan's tasks have delivered must still be in the snapshot at acceptance. Each task's own ladder saw it made. */
export const deliveryRung: Rung<ChangeInput> = {
  async *judge({ context: { bar, scope }, changes }) {
    const own = checksOf(bar.contract, "artifact").map((check) => check.path);
    for (const command of (scope?.delivers ?? []).filter((file) => !own.includes(file))) {
      const name = { kind: "artifact", command, against: "sealed" } as const;
      const target = path.posix.join(bar.project.folder, command);
      const parts = await readTracked(bar, trackedUnder(target, bar, changes));
      yield parts.some(({ hasContent }) => hasContent)
        ? { ...name, status: "pass", durationMs: 0, sha256: hashOf(target, parts) }
        : refusal(name, { code: "artifact", problem: parts.length === 0 ? "missing" : "empty" });
    }
  },
};

/** When each file of the artifacts was last written. */
export function stampArtifacts(bar: Bar, root: string): Map<string, number> {
  const files = targetsOf(bar).flatMap((target) => filesUnder(root, target));
  return new Map(files.map((file) => [file, fs.lstatSync(path.join(root, file)).mtimeMs]));
}

/** What the artifacts' paths hold now beyond the start tree, in the venue and in the user's folder. */
export async function looseArtifacts({ bar, worktree }: VerifyContext, root: string): Promise<string[]> {
  const found: string[] = [];
  for (const folder of new Set([root, worktree.project.root])) {
    const files = targetsOf(bar).flatMap((target) => filesUnder(folder, target));
    for (const file of files) if (!bar.files.has(file)) found.push(keyOf(await readLoose(folder, file)));
  }
  return found;
}

async function partsOf(
  target: string,
  { bar, worktree, start, inFolder }: VerifyContext,
  stage: StageInput,
): Promise<Part[]> {
  const {
    venue: { root },
    stamps,
    changes,
  } = stage;
  const stale = stage.stale && new Set(stage.stale);
  const tracked = trackedUnder(target, bar, changes);
  const { store } = bar.files;
  const rules = new SealedRules(store, await store.getRecord(start.ignoreRules, IgnoreRules));
  const ordinary = new Set(await rules.withoutIgnored([...tracked.keys()]));
  // A checkout is given the user's ignored files, so an old one may have joined the snapshot.
  const parts = new Map(
    (await readTracked(bar, tracked)).map((part) => [
      part.path,
      { ...part, isNew: part.isNew && (ordinary.has(part.path) || !stale?.has(keyOf(part))) },
    ]),
  );
  for (const folder of new Set(inFolder ? [root, worktree.project.root] : [root])) {
    for (const file of filesUnder(folder, target)) {
      const known = parts.get(file);
      const isBuilt = folder === root && stamps.get(file) !== fs.lstatSync(path.join(root, file)).mtimeMs;
      const isInTree = bar.files.has(file) || (tracked.has(file) && !isBuilt);
      if (isInTree || (known?.isNew && known.hasContent)) continue;
      const part = await readLoose(folder, file);
      parts.set(file, { ...part, isNew: isBuilt || (stale !== undefined && !stale.has(keyOf(part))) });
    }
  }
  return [...parts.values()];
}

function trackedUnder(target: string, bar: Bar, changes: readonly TreeChange[]): Map<string, TreeEntry | undefined> {
  const folder = `${target}/`;
  const isUnder = (file: string) => file === target || file.startsWith(folder);
  const sealed = bar.files.has(target) ? [target] : bar.files.hasFolder(target) ? bar.files.paths.filter(isUnder) : [];
  return new Map([
    ...sealed.map((file) => [file, bar.files.entries.get(file)] as const),
    ...changes.filter((change) => isUnder(change.path)).map((change) => [change.path, change.after] as const),
  ]);
}

async function readTracked({ files }: Bar, tracked: ReadonlyMap<string, TreeEntry | undefined>): Promise<Part[]> {
  const present = [...tracked].flatMap(([file, entry]) => (entry ? [{ file, ...entry }] : []));
  if (present.length === 0) return [];
  const blobs = await readBlobs(
    files.store,
    present.map(({ id }) => id),
  );
  return present.map(({ file, mode, id }, index) => {
    const bytes = blobs[index];
    if (!bytes) throw new Error(`the store has lost ${file}`);
    const hasContent = mode !== LINK_MODE && holdsContent(bytes);
    return { path: file, sha256: sha256Of(bytes), hasContent, isNew: files.entries.get(file)?.id !== id };
  });
}

async function readLoose(root: string, file: string): Promise<Omit<Part, "isNew">> {
  const place = path.join(root, file);
  const hash = createHash("sha256");
  let hasContent = false;
  const chunks: AsyncIterable<Buffer> | Buffer[] = fs.lstatSync(place).isFile() ? fs.createReadStream(place) : [];
  for await (const chunk of chunks) {
    hash.update(chunk);
    hasContent ||= holdsContent(chunk);
  }
  return { path: file, sha256: hash.digest("hex"), hasContent };
}

function holdsContent(bytes: Buffer): boolean {
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  // Too long for one string, and nobody's idea of blank.
  return bytes.length > 2 ** 28 || /\S/.test(bytes.toString(isUtf16 ? "utf16le" : "utf8"));
}

/** A file's own hash, or for a folder that of its listing as `sha256sum` prints it. */
function hashOf(target: string, parts: readonly Part[]): Sha256 {
  const whole = parts.find((part) => part.path === target);
  const rows = parts
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .map((part) => `${part.sha256}  ${part.path.slice(target.length + 1)}\n`);
  return whole?.sha256 ?? sha256Of(rows.join(""));
}

/** Nothing is found through a link, which could lead to any old file. */
function filesUnder(root: string, target: string): string[] {
  const names = target.split("/");
  const stat = (depth: number) => fs.lstatSync(path.join(root, ...names.slice(0, depth)), { throwIfNoEntry: false });
  if (!names.slice(1).every((_, index) => stat(index + 1)?.isDirectory())) return [];
  const found = stat(names.length);
  if (!found?.isDirectory()) return found ? [target] : [];
  const entries = [...entriesUnder(path.join(root, target))];
  return entries.filter(({ isFolder }) => !isFolder).map(({ file }) => path.relative(root, file));
}

function targetsOf({ contract, project }: Bar): string[] {
  return checksOf(contract, "artifact").map((check) => path.posix.join(project.folder, check.path));
}

function keyOf(part: Pick<Part, "path" | "sha256">): string {
  return `${part.sha256} ${part.path}`;
}

function sha256Of(data: Buffer | string): Sha256 {
  return createHash("sha256").update(data).digest("hex");
}
