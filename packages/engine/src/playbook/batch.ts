import fs from "node:fs";
import path from "node:path";
import { tasksOf } from "@twokey/contract/internal";
import { type EventOf, type RungResult, type TaskState, UsageError } from "@twokey/core";
import { type Batch, hasStarted, MAIN_TASK, type Playbook, required } from "@twokey/core/internal";
import { type Catalogue, type Batch as FolderBatch, loadCatalogue } from "@twokey/spawn";
import type { RunContext } from "../context/context.ts";

const MOST_TASKS = 20_000;
const MOST_LEVELS = 8;
const LONGEST_ID = 200;
/** Enough for the faults of a large batch, which STATUS.md lists in full. */
const LONGEST_FEEDBACK = 30_000;

const catalogues = new WeakMap<Playbook, Catalogue>();

export function catalogueOf({ state }: RunContext): Catalogue {
  const playbook = required(state.planning?.plan?.playbook);
  const catalogue = catalogues.get(playbook) ?? loadCatalogue(playbook.templates);
  catalogues.set(playbook, catalogue);
  return catalogue;
}

/** A task's children so far, by the names of their folders. One that the playbook itself lists has taken its name. */
export function childrenOf({ state }: RunContext, { id }: TaskState): Map<string, TaskState> {
  const own = state.tasks.filter((one) => one.id.startsWith(`${id}/`) && !one.id.includes("/", id.length + 1));
  return new Map(own.map((one) => [one.id.slice(id.length + 1), one]));
}

/** What a task's spawn folder asks for, held against the log. It writes nothing. */
export function preview(run: RunContext, task: TaskState): FolderBatch {
  const { id, contract, parent, origin } = task;
  const { tasks } = run.state;
  const { vars, children = { min: 0, max: 0 }, template, halting } = required(contract.job);
  const { folder, spawnDir } = run.ports.jobs.folderOf(task);
  const applied = [...childrenOf(run, task)].map(([name, one]) => {
    const siblings = one.dependsOn.map((other) => other.slice(id.length + 1)).filter((other) => !other.includes("/"));
    return [
      name,
      { key: one.origin?.key ?? "", hasStarted: !one.origin || hasStarted(one), dependsOn: siblings },
    ] as const;
  });
  return run.ports.jobs.previewBatch({
    spawnDir,
    taskDir: folder,
    catalogue: catalogueOf(run),
    applied: new Map(applied),
    inherited: { ...vars, ...(halting && { wave: String((parent?.wave ?? 1) - 1) }) },
    defaultTemplate: template,
    outside: new Set(tasks.filter((one) => one.phase === "done" && !one.origin).map((one) => one.id)),
    limits: {
      ...children,
      tasksLeft: MOST_TASKS - tasks.length,
      depthLeft: MOST_LEVELS - (origin?.depth ?? 0),
      idLength: LONGEST_ID - id.length - 1,
    },
  });
}

/** The rung of a task's spawn folder, and what it adds to the run if that is green. */
export function judgeBatch(run: RunContext, task: TaskState): { rung: RungResult; batch?: Batch } {
  const found = preview(run, task);
  const { spawnDir } = run.ports.jobs.folderOf(task);
  const { summary, status } = run.ports.jobs.report(spawnDir, found);
  const rung = { kind: "batch", command: "batch", against: "delivered", durationMs: 0 } as const;
  if (found.isAccepted)
    return { rung: { ...rung, status: "pass", value: found.children.length }, batch: batchOf(run, task, found) };
  return {
    rung: {
      ...rung,
      status: "fail",
      fault: { code: "batch-rejected", detail: summary },
      output: { stdout: shortened(status), stderr: "" },
      signature: found.digest,
      logPath: path.join(spawnDir, "STATUS.md"),
    },
  };
}

/** What a person has changed in the spawn folders of tasks that wait for children. Throws a `UsageError` for a fault. */
export function revisions(run: RunContext): EventOf<"batch.revised">[] {
  return run.state.tasks.flatMap((task) => {
    const { spawnDir } = run.ports.jobs.folderOf(task);
    const { id, phase, parent } = task;
    if (phase !== "waiting" || !parent?.digest || parent.stage === "body" || !fs.existsSync(spawnDir)) return [];
    if (preview(run, task).digest === parent.digest) return [];
    const { rung, batch } = judgeBatch(run, task);
    if (batch) return { type: "batch.revised", at: Date.now(), task: id, batch };
    throw new UsageError(
      `the spawn folder of ${id} was edited, and is rejected; mend or undo that as ${rung.logPath} says`,
    );
  });
}

/** For a reviewer: each child that a batch adds, with its template and values. */
export function describeBatch({ children, withdrawn }: Batch): string {
  const rows = children.map(
    ({ template, spec }) => `- ${spec.id}, from ${template}, with ${JSON.stringify(spec.contract.job?.vars)}`,
  );
  return shortened([...rows, ...withdrawn.map((id) => `- ${id} is withdrawn`)].join("\n"));
}

function batchOf(run: RunContext, { id }: TaskState, { children, withdrawn, digest }: FolderBatch): Batch {
  const scoped = (name: string) => `${id}/${name}`;
  const tasks = children.map(({ task }) => ({ ...task, id: scoped(task.id), dependsOn: task.dependsOn.map(scoped) }));
  const specs = tasksOf({ tasks }, run.task(MAIN_TASK).contract);
  return {
    children: children.map(({ key, template }, place) => ({ key, template, spec: required(specs[place]) })),
    withdrawn: withdrawn.map(scoped),
    digest,
  };
}

/** The rows that are ticked go first. */
function shortened(text: string): string {
  if (text.length <= LONGEST_FEEDBACK) return text;
  return `${text.replace(/^- \[x\].*\n/gm, "").slice(0, LONGEST_FEEDBACK)}\n[cut]\n`;
}
