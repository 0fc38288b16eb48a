import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { CleanRoom, TreeChange } from "@twokey/workspace";
import { type Environment, removePath } from "@twokey/workspace/internal";
import type { VerifyContext } from "../../run/context.ts";
import { entriesUnder } from "../../run/entries.ts";
import { Session } from "../../run/session.ts";

/** A held-out file. Its path is from the project's root. */
export interface HeldFile {
  path: string;
  id: ObjectId;
  executable?: true;
}

/** Folders that outlast a check, and in which a tool makes again whatever it misses. */
const CACHE =
  /(?:^|\/)(?:\.cache|\.vite|\.vite-temp|\.vitest|\.tmp|__pycache__)\/|^(?!.*\/(?:node_modules|vendor|site-packages)\/).*\/target\//;
/** File times come from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MS = 15;

/**
 * Lays the held-out files over the room while `use` runs. Its session keeps logs, reports, temporary files and shared
 * caches apart. However it ends, the logs go to the store, and the room holds `tree` again with nothing that was added.
 */
export async function withHeldOut<Result>(
  context: VerifyContext & { room: CleanRoom },
  held: { files: readonly HeldFile[]; env: Environment; tree: ObjectId; changes: readonly TreeChange[] },
  use: (session: Session) => Promise<Result>,
): Promise<{ result: Result; hiddenLog: ObjectId }> {
  const { room, bar } = context;
  const { store } = bar.files;
  const scratch = store.scratchPath();
  const logFolder = path.join(scratch, "logs");
  // Not under the store, whose path may be too long for a socket.
  const temporary = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-"));
  const caches = { TURBO_CACHE_DIR: path.join(scratch, "turbo"), GOCACHE: path.join(scratch, "go") };
  const env = { ...held.env, ...caches, TMPDIR: temporary, PYTHONDONTWRITEBYTECODE: "1" };
  const session = await Session.inRoom({ ...context, logFolder, onRung: undefined }, room, env, Object.values(caches));
  const sweep = sweeper(room.root, session.venue.env.CARGO_TARGET_DIR);
  const putBack = backUp(held.files.map((file) => path.join(room.root, file.path)));
  try {
    await store.write(
      room.root,
      held.files.map(({ path: file, id, executable }) => ({
        path: file,
        change: "added",
        after: { id, mode: executable ? "100755" : "100644" },
      })),
    );
    const result = await use(session);
    const logs = fs.readdirSync(logFolder).sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
    const input = Buffer.concat(logs.map((log) => fs.readFileSync(path.join(logFolder, log))));
    return { result, hiddenLog: (await store.git(["hash-object", "-w", "--stdin"], { input })).toString().trim() };
  } finally {
    for (const folder of [scratch, temporary]) await removePath(folder);
    await sweep();
    putBack();
    await room.hold(held.tree, held.changes);
  }
}

/** Holding a tree spares dependencies and build caches, so what appears among those is removed here. */
function sweeper(root: string, cargoTarget: string | undefined): () => Promise<void> {
  const all = () => [root, cargoTarget ?? []].flat().flatMap((folder) => [...entriesUnder(folder)]);
  const before = new Set(all().map(({ file }) => file));
  const since = Date.now() - CLOCK_SLACK_MS;
  const isRewrittenCache = (file: string) =>
    (!file.startsWith(`${root}/`) || CACHE.test(file.slice(root.length))) &&
    (fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since;
  return async () => {
    const gone = new Set<string>();
    for (const { file, isFolder } of all()) {
      const wentWithFolder = gone.has(path.dirname(file));
      if (!wentWithFolder && before.has(file) && (isFolder || !isRewrittenCache(file))) continue;
      gone.add(file);
      if (!wentWithFolder) await removePath(file);
    }
  };
}

/** A held-out file may take the place of an ignored one, which no tree could bring back. */
function backUp(files: readonly string[]): () => void {
  const isPlain = (file: string) => fs.existsSync(file) && fs.realpathSync(file) === file && fs.statSync(file).isFile();
  const saved = files
    .filter(isPlain)
    .map((file) => ({ file, bytes: fs.readFileSync(file), mode: fs.statSync(file).mode }));
  return () => {
    for (const { file, bytes, mode } of saved.filter((entry) => isPlain(entry.file))) {
      fs.rmSync(file);
      fs.writeFileSync(file, bytes, { mode });
    }
  };
}
