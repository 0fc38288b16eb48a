import fs from "node:fs";
import path from "node:path";
import type { RunState, TaskState } from "@twokey/core";
import { shellWord, variablesOf } from "@twokey/core/internal";
import { type RunLocation, taskFolder } from "@twokey/workspace/internal";

/** The folder that a playbook's task has outside its checkout. It lasts across turns, waves and resumes. */
export interface JobFolder {
  folder: string;
  spawnDir: string;
  taskFile: string;
  scriptFile: string;
  haltMarker: string;
  /** There once a call to `spawn add` has failed in this turn. */
  lostChild: string;
}

interface StoredRun {
  readonly state: RunState;
  readonly location: RunLocation;
}

const LOST_CHILD = "lost-child.marker";
/** What converge calls `CONVERGE_<NAME>` has both names. */
const PREFIXES = ["TWOKEY", "CONVERGE"];

export function jobFolderOf(run: StoredRun, { id }: TaskState): JobFolder {
  const folder = taskFolder(run.location, id);
  const at = (name: string) => path.join(folder, name);
  return {
    folder,
    spawnDir: at("spawn"),
    taskFile: at("TASK.md"),
    scriptFile: at("script.sh"),
    haltMarker: at("halt.marker"),
    lostChild: at(LOST_CHILD),
  };
}

/** Writes out what is frozen in the log, over whatever an earlier turn has made of it. */
export function writeJobFolder(run: StoredRun, task: TaskState): JobFolder {
  const jobFolder = jobFolderOf(run, task);
  const { text = "", script } = task.contract.job ?? {};
  fs.mkdirSync(jobFolder.spawnDir, { recursive: true });
  rewrite(jobFolder.taskFile, text);
  if (script !== undefined) rewrite(jobFolder.scriptFile, script);
  if (task.contract.job?.halting) rewrite(path.join(jobFolder.folder, "wave.counter"), `${task.parent?.wave}\n`);
  for (const marker of [jobFolder.haltMarker, jobFolder.lostChild]) fs.rmSync(marker, { force: true });
  return jobFolder;
}

/** The same for a task's body and its checks. `cwd` is where they start. */
export function jobEnv(run: StoredRun, task: TaskState, cwd: string): Record<string, string> {
  const { id, contract, parent, iterations, phase } = task;
  if (!contract.job) return {};
  const { folder, spawnDir, taskFile } = jobFolderOf(run, task);
  const attempt = Math.max(1, phase === "verifying" ? iterations : iterations + 1);
  const values = {
    PLAYBOOK: run.state.planning?.plan?.playbook?.name ?? "",
    WORKSPACE: cwd,
    TASK_ID: id.slice(id.lastIndexOf("/") + 1),
    CURRENT_TASK_PATH: id,
    TASK_DIR: folder,
    SPAWN_DIR: spawnDir,
    TASK_FILE: taskFile,
    TASK_WAVE: String((parent?.wave ?? 1) - 1),
    TASK_ATTEMPT: String(attempt).padStart(2, "0"),
    TASK_ATTEMPT_DIR: folder,
    TEMPLATES: path.join(run.location.folder, "templates"),
    BIN: path.join(binFolder(run), "converge"),
  };
  const named = PREFIXES.flatMap((prefix) =>
    Object.entries(values).map(([name, value]) => [`${prefix}_${name}`, value]),
  );
  return { ...Object.fromEntries(named), ...variablesOf(contract.job.vars) };
}

/** A body also finds the project's own tools, `twokey` and `converge`. */
export function bodyPath(run: StoredRun, cwd: string, before = process.env.PATH): string {
  return [binFolder(run), path.join(cwd, "node_modules", ".bin"), before].filter(Boolean).join(path.delimiter);
}

/** Lays out what all of a run's bodies share: the frozen templates, and the two commands. */
export function writeSharedJobFiles(run: StoredRun, command: readonly string[] | undefined): void {
  const templates = run.state.planning?.plan?.playbook?.templates;
  if (!templates) return;
  for (const { name, task, params, examples } of templates) {
    const files = { "TASK.md": task, "PARAMS.yml": params, "EXAMPLES.yml": examples };
    for (const [file, text] of Object.entries(files))
      if (text !== undefined) rewrite(path.join(run.location.folder, "templates", name, file), text);
  }
  const cli = command?.map(shellWord).join(" ");
  if (cli === undefined) return;
  const refusal = 'echo "converge $1 cannot be called here; a body can call converge spawn" >&2; exit 2';
  const commands = {
    // Without `set -e` a script would go on, and its batch would lack a child unnoticed.
    twokey: `${cli} "$@" && exit\ncode=$?\n[ "$1 $2" != "spawn add" ] || : > "$TWOKEY_TASK_DIR/${LOST_CHILD}"\nexit $code`,
    converge: `[ "$1" = spawn ] || { ${refusal}; }\nshift\nexec "\${0%/*}/twokey" spawn add "$@"`,
  };
  for (const [name, text] of Object.entries(commands))
    rewrite(path.join(binFolder(run), name), `#!/bin/sh\n${text}\n`, 0o755);
}

function binFolder({ location }: StoredRun): string {
  return path.join(location.folder, "bin");
}

/** Never through a link that a body has left there. */
function rewrite(file: string, text: string, mode?: number): void {
  fs.rmSync(file, { force: true, recursive: true });
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode });
}
