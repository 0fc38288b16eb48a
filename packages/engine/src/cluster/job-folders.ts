import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import type { ObjectId, TaskId } from "@twokey/core";
import { required } from "@twokey/core/internal";
import type { Mask } from "@twokey/runs/internal";
import type { Store } from "@twokey/workspace";
import { taskFolder, writeBlobs } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";

const PLAIN_MODE = /^100(?:644|755)$/;
const queues = new Map<string, Promise<unknown>>();

/** The plain files in a playbook task's own folder, as a tree, with their text masked. Other tasks keep nothing there. */
export function packJobFolder(run: RunContext, task: TaskId, mask: Mask): Promise<ObjectId | undefined> {
  return inTurn(taskFolder(run.location, task), () => treeOf(run, task, mask));
}

/** Makes the task's folder hold `jobFolder`. A file that differs only by its masks stays as it is. */
export function unpackJobFolder(
  run: RunContext,
  task: TaskId,
  jobFolder: ObjectId | undefined,
  mask: Mask,
): Promise<void> {
  const { store } = run.worktree;
  const folder = taskFolder(run.location, task);
  return inTurn(folder, async () => {
    const now = jobFolder && (await treeOf(run, task, mask));
    if (!jobFolder || !now) return;
    const changes = (await store.changes(now, jobFolder)).filter(({ after }) => !after || PLAIN_MODE.test(after.mode));
    fs.mkdirSync(folder, { recursive: true });
    await store.write(folder, changes);
  });
}

/** A task's candidates share its folder, and may come back together. */
function inTurn<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const mine = (queues.get(folder) ?? Promise.resolve()).then(work, work);
  queues.set(folder, mine);
  return mine.finally(() => queues.get(folder) === mine && queues.delete(folder));
}

async function treeOf(run: RunContext, task: TaskId, mask: Mask): Promise<ObjectId | undefined> {
  if (!run.task(task).contract.job) return undefined;
  const { store } = run.worktree;
  const folder = taskFolder(run.location, task);
  const files = filesIn(folder).map((file) => {
    const bytes = fs.readFileSync(path.join(folder, file));
    const mode = fs.statSync(path.join(folder, file)).mode & 0o100 ? "100755" : "100644";
    return { file, mode, bytes: isUtf8(bytes) ? Buffer.from(mask(bytes.toString())) : bytes };
  });
  const ids = await writeBlobs(
    store,
    files.map(({ bytes }) => bytes),
  );
  const entries = files.map(({ file, mode }, place) => [file, { mode, id: required(ids[place]) }] as const);
  return store.patch(await emptyTree(store), new Map(entries));
}

/** No link is followed, and no tree can hold a `.git`. */
function filesIn(folder: string, within = ""): string[] {
  const entries = fs.existsSync(folder) ? fs.readdirSync(path.join(folder, within), { withFileTypes: true }) : [];
  return entries.flatMap((entry) => {
    const file = path.posix.join(within, entry.name);
    if (entry.name.toLowerCase() === ".git") return [];
    if (entry.isDirectory()) return filesIn(folder, file);
    return entry.isFile() ? [file] : [];
  });
}

async function emptyTree(store: Store): Promise<ObjectId> {
  return (await store.git(["mktree"], { input: "" })).toString().trim();
}
