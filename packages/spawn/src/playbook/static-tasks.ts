import fs from "node:fs";
import path from "node:path";
import { nearestOf } from "@twokey/contract/internal";
import { MAIN_TASK, overlay } from "@twokey/core/internal";
import { listed, Refusal, shown } from "../fault.ts";
import { field, type Ignore } from "../fields.ts";
import { entriesOf, firstOf, readText } from "../files.ts";
import { cyclesOf } from "../graph.ts";
import { faultInId } from "../invocation.ts";
import { hasSlot } from "../slots.ts";
import { waitForInputs } from "../task/data-flow.ts";
import { parseTaskFile } from "../task/markdown.ts";
import { compileTask } from "../task/render.ts";
import { type JobTask, taskOf, titleOf } from "../task/task.ts";
import { valuesOf, varsAt } from "../task/vars.ts";
import { inFile, usageError } from "./in-file.ts";

/** An item of `tasks` in playbook.yml. */
export interface Listing {
  id: string;
  /** Absent when it declares none. */
  dependsOn?: string[];
  file: string;
  line: number;
}

export interface StaticTask {
  task: JobTask;
  title: string;
  file: string;
  /** Each dependency as it was written, with where. */
  named: { name: string; file: string; line: number }[];
  /** Even an empty `depends_on` says that order is not by position. */
  declaresOrder: boolean;
  nested: StaticTask[];
}

interface Reading {
  listings: readonly Listing[];
  ignoreIn(file: string): Ignore;
}

type Vars = Readonly<Record<string, string>>;

/** The tasks under `tasks/`, each after those that it encloses, with all their dependencies. */
export function readStaticTasks(folder: string, vars: Vars, reading: Reading): StaticTask[] {
  const top = readGroup(foldersIn(path.join(folder, "tasks")), "", vars, reading);
  const flat = (group: readonly StaticTask[]): StaticTask[] => group.flatMap((each) => [...flat(each.nested), each]);
  const all = flat(top);
  const ids = new Set(all.map(({ task }) => task.id));
  for (const { id, file, line } of reading.listings) {
    const fault = {
      message: `there is no task ${shown(id)}`,
      fix: `write tasks/${id.replaceAll("/", "/tasks/")}/TASK.md, or take it off the list`,
    };
    if (!ids.has(id)) throw usageError(file, { ...fault, line, hint: nearestOf(id, ids) });
  }
  link(top, [], ids);
  const graphNow = () => new Map(all.map(({ task }) => [task.id, task.dependsOn]));
  const cycles = cyclesOf(graphNow());
  const caught = all.filter(({ task }) => cycles.has(task.id));
  const culprit = caught.find(({ named }) => named.length > 0) ?? caught[0];
  if (culprit) {
    const { file, line } = culprit.named[0] ?? { file: culprit.file, line: 1 };
    const message = `these tasks wait for each other in a cycle: ${cycles.get(culprit.task.id)}`;
    throw usageError(file, { message, fix: "take one out of a depends_on", line });
  }
  for (const group of [top, ...all.map(({ nested }) => nested)].filter(({ length }) => length > 1)) {
    const tasks = group.map(({ task }) => task);
    waitForInputs(tasks, tasks, graphNow());
  }
  return all;
}

function foldersIn(parent: string): string[] {
  return entriesOf(parent)
    .filter(({ name }) => !/^[_.]/.test(name))
    .map(({ name }) => path.join(parent, name))
    .filter((folder) => fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory());
}

function readGroup(folders: readonly string[], prefix: string, vars: Vars, reading: Reading): StaticTask[] {
  const group = folders.flatMap((folder) => readTask(folder, prefix + path.basename(folder), vars, reading) ?? []);
  const taken = new Map<string, string>();
  for (const { task, file } of group) {
    const other = taken.get(task.id.toLowerCase());
    if (other)
      throw usageError(file, { message: `its id is also that of ${other}, case aside`, fix: "rename one folder" });
    taken.set(task.id.toLowerCase(), file);
  }
  const placeOf = ({ task }: StaticTask) => {
    const index = reading.listings.findIndex(({ id }) => id === task.id || id.startsWith(`${task.id}/`));
    return index < 0 ? reading.listings.length : index;
  };
  const places = new Map(group.map((each) => [each, placeOf(each)]));
  return group.sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0) || (a.task.id < b.task.id ? -1 : 1));
}

function readTask(folder: string, id: string, outer: Vars, reading: Reading): StaticTask | undefined {
  const file = path.join(folder, "TASK.md");
  const inner = [
    ...foldersIn(path.join(folder, "tasks")),
    ...foldersIn(folder).filter(
      (each) => firstOf(each, "TASK.md") && !/^(?:tasks|templates)$/.test(path.basename(each)),
    ),
  ];
  const isWritten = fs.existsSync(file);
  if (!isWritten && inner.length === 0) {
    const near = firstOf(folder, "task.md", "Task.md", "TASK.MD", "TASK.md.txt");
    if (near) throw usageError(near, { message: "this file is not read", fix: "rename it to TASK.md" });
    return void reading.ignoreIn(folder)("a folder with no TASK.md");
  }
  return inFile(file, () => {
    refuseId(id, path.basename(folder));
    // A folder that only groups others is a gateway.
    const text = isWritten ? readText(file).replace(/\r\n?/g, "\n") : "---\n---\n";
    if (hasSlot(text))
      throw new Refusal({ code: "unreadable", message: "it holds U+FDD0, which is not text", fix: "remove it" });
    const parsed = parseTaskFile(text);
    const vars = overlay(Object.entries(outer), valuesOf(varsAt(parsed.front, "vars")));
    const task = taskOf(
      id,
      compileTask(parsed)(() => undefined, vars, []),
      { text, vars },
      reading.ignoreIn(file),
    );
    const own = field(parsed.front, "depends_on");
    const listings = reading.listings.filter((listing) => listing.id === id && listing.dependsOn);
    const named = [{ dependsOn: task.dependsOn, file, line: own?.line ?? 1 }, ...listings].flatMap(
      ({ dependsOn = [], file, line }) => dependsOn.map((name) => ({ name, file, line })),
    );
    const nested = readGroup(inner, `${id}/`, vars, reading);
    return {
      task,
      title: titleOf(parsed.front) ?? id,
      file,
      named,
      declaresOrder: own !== undefined || listings.length > 0,
      nested,
    };
  });
}

function refuseId(id: string, name: string): void {
  const fault = faultInId(name, 200 - (id.length - name.length));
  if (fault) throw new Refusal(fault);
  if (id.toLowerCase() === MAIN_TASK)
    throw new Refusal({
      code: "unsafe-id",
      message: `"${id}" is the id of the final acceptance`,
      fix: "rename the folder",
    });
}

function link(group: readonly StaticTask[], inherited: readonly string[], ids: ReadonlySet<string>): void {
  const isChained = !group.some(({ declaresOrder }) => declaresOrder);
  for (const [index, { task, named, nested }] of group.entries()) {
    const previous = isChained ? group[index - 1]?.task.id : undefined;
    const own = previous ? [previous] : named.map((dependency) => resolve(dependency, task.id, ids));
    const awaited = [...new Set([...inherited, ...own])];
    link(nested, awaited, ids);
    task.dependsOn = [...new Set([...awaited, ...nested.map((each) => each.task.id)])];
  }
}

/** A name is a sibling's, else that of a sibling of an enclosing task, else a whole id. */
function resolve({ name, file, line }: StaticTask["named"][number], from: string, ids: ReadonlySet<string>): string {
  const parts = from.split("/");
  const scoped = parts.map((_, index) => [...parts.slice(0, parts.length - 1 - index), name].join("/"));
  const id = scoped.find((each) => ids.has(each) && each !== from) ?? scoped.find((each) => ids.has(each));
  if (id) return id;
  const others = [...ids].filter((other) => other !== from);
  const hint = nearestOf(scoped[0] ?? name, others) ?? others.find((other) => other.endsWith(`/${name}`));
  const fix = others.length > 0 ? `the tasks are ${listed(others)}` : "take it out of depends_on";
  throw usageError(file, { message: `no task has the id ${shown(name)}`, fix, hint, line });
}
