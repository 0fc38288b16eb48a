import fs from "node:fs";
import path from "node:path";
import type { TaskState, TemplateSource } from "@twokey/core";
import { variablesOf } from "@twokey/spawn";
import type { RunContext } from "../drive/context.ts";

/** The folder that a playbook's task has outside its checkout. It lasts across turns, waves and resumes. */
export interface Desk {
  folder: string;
  spawnDir: string;
  taskFile: string;
  scriptFile: string;
  haltMarker: string;
  /** There once a call to `spawn add` has failed in this turn. */
  lostChild: string;
}

const LOST_CHILD = "lost-child.marker";
/** What converge calls `CONVERGE_<NAME>` has both names. */
const PREFIXES = ["TWOKEY", "CONVERGE"];

export function deskOf(run: RunContext, { id }: TaskState): Desk {
  const folder = run.taskFolder(id);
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
export function setDesk(run: RunContext, task: TaskState): Desk {
  const desk = deskOf(run, task);
  const { text = "", script } = task.contract.job ?? {};
  fs.mkdirSync(desk.spawnDir, { recursive: true });
  rewrite(desk.taskFile, text);
  if (script !== undefined) rewrite(desk.scriptFile, script);
  if (task.contract.job?.halting) rewrite(path.join(desk.folder, "wave.counter"), `${task.parent?.wave}\n`);
  for (const marker of [desk.haltMarker, desk.lostChild]) fs.rmSync(marker, { force: true });
  return desk;
}

/** The same for a task's body and its checks. `cwd` is where they start. */
export function jobEnv(run: RunContext, task: TaskState, cwd: string): Record<string, string> {
  const { id, contract, parent, iterations, phase } = task;
  if (!contract.job) return {};
  const { folder, spawnDir, taskFile } = deskOf(run, task);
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
export function bodyPath(run: RunContext, cwd: string, before = process.env.PATH): string {
  return [binFolder(run), path.join(cwd, "node_modules", ".bin"), before].filter(Boolean).join(path.delimiter);
}

/** Lays out what all of a run's bodies share: the frozen templates, and the two commands. */
export function setSharedDesk(run: RunContext, templates: readonly TemplateSource[]): void {
  for (const { name, task, params, examples } of templates) {
    const files = { "TASK.md": task, "PARAMS.yml": params, "EXAMPLES.yml": examples };
    for (const [file, text] of Object.entries(files))
      if (text !== undefined) rewrite(path.join(run.location.folder, "templates", name, file), text);
  }
  const cli = run.host.cli?.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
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

function binFolder({ location }: RunContext): string {
  return path.join(location.folder, "bin");
}

/** Never through a link that a body has left there. */
function rewrite(file: string, text: string, mode?: number): void {
  fs.rmSync(file, { force: true, recursive: true });
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode });
}
