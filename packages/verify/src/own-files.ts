import fs from "node:fs";
import path from "node:path";
import type { Contract, ObjectId, RunState, TaskState } from "@twokey/core";
import type { Project, Start } from "@twokey/core/internal";
import type { Store, TreeEntry } from "@twokey/workspace";
import type { Bar } from "./bar.ts";

// A contract's own files stay in the store until Seal. Then they are added to the user's folder, and replace nothing.

type OwnFile = NonNullable<Contract["files"]>[number];

/** The paths at which the contract would replace something of the user's. `earlier` is the contract that it succeeds. */
export function filesInTheWay(contract: Contract, project: Project, earlier?: Contract): string[] {
  const isOurs = (file: OwnFile) =>
    [file, ...(earlier?.files ?? [])].some((known) => known.path === file.path && holds(project, known));
  return (contract.files ?? []).filter((file) => !isFree(project, file.path) && !isOurs(file)).map((file) => file.path);
}

/** The same for a task of a run. One of a plan goes by its fork, and by the files of the other tasks' contracts. */
export function takenPaths(
  { project, ancestry, tasks }: RunState,
  { task, bar }: { task: TaskState; bar: Bar },
): string[] {
  if (!task.child) return filesInTheWay(task.contract, project, ancestry?.contract);
  const others = tasks.flatMap(({ id, contract }) =>
    id === task.id ? [] : (contract.files ?? []).map((file) => file.path),
  );
  const isTaken = (file: string) => bar.files.has(file) || bar.files.hasFolder(file);
  return (task.contract.files ?? [])
    .map((file) => file.path)
    .filter((file) => others.includes(file) || isTaken(path.posix.join(project.folder, file)));
}

/** The contract's files as entries of a tree. */
export async function entriesOf(
  { files = [] }: Contract,
  { project, store }: { project: Project; store: Store },
): Promise<Map<string, TreeEntry>> {
  const entries = new Map<string, TreeEntry>();
  for (const file of files) {
    const entry = { mode: isScript(file) ? "100755" : "100644", id: await store.writeText(file.content) };
    entries.set(path.posix.join(project.folder, file.path), entry);
  }
  return entries;
}

/** `base` with the contract's files. One that is there already, with the same text, is left as it is. */
export async function startWith(
  contract: Contract,
  base: Start,
  { project, store }: { project: Project; store: Store },
): Promise<Start> {
  if (!contract.files) return base;
  const present = await store.list(base.tree);
  const added = new Map([...(await entriesOf(contract, { project, store }))].filter(([name]) => !present.has(name)));
  return { ...base, tree: await store.patch(base.tree, added), original: base.tree };
}

/** Adds the files to the user's folder, in place of those of an earlier contract that nobody has changed. It can be repeated. */
export function placeFiles(contract: Contract, project: Project, earlier?: Contract): void {
  const isKept = (old: OwnFile) =>
    contract.files?.some((file) => file.path === old.path && file.content === old.content);
  for (const old of earlier?.files ?? [])
    if (!isKept(old) && holds(project, old)) fs.rmSync(placeOf(project, old.path));
  for (const file of (contract.files ?? []).filter((own) => isFree(project, own.path))) {
    const target = placeOf(project, file.path);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, file.content, { flag: "wx", mode: isScript(file) ? 0o777 : 0o666 });
  }
}

export async function storeHeldOut(store: Store, contents: readonly Buffer[]): Promise<void> {
  for (const input of contents) await store.git(["hash-object", "-w", "--stdin"], { input });
}

export function readHeldOut(store: Store, { holdout }: Contract): Promise<Buffer[]> {
  return Promise.all((holdout?.files ?? []).map(({ id }: { id: ObjectId }) => store.git(["cat-file", "blob", id])));
}

/** Nothing is at the path, and the way to it leads through folders alone: a link could lead out of the project. */
function isFree(project: Project, file: string): boolean {
  const names = file.split("/");
  for (const depth of names.keys()) {
    const stat = fs.lstatSync(placeOf(project, names.slice(0, depth + 1).join("/")), { throwIfNoEntry: false });
    if (!stat) return true;
    if (!stat.isDirectory()) return false;
  }
  return false;
}

function holds(project: Project, { path: file, content }: OwnFile): boolean {
  const target = placeOf(project, file);
  const isPlainFile = fs.existsSync(target) && fs.realpathSync(target) === target && fs.statSync(target).isFile();
  return isPlainFile && fs.readFileSync(target, "utf8").replace(/\r\n/g, "\n") === content;
}

function placeOf({ root, folder }: Project, file: string): string {
  return path.join(root, folder, file);
}

function isScript({ content }: OwnFile): boolean {
  return content.startsWith("#!");
}
