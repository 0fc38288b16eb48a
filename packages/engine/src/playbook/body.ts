import fs from "node:fs";
import path from "node:path";
import type { EventOf, ObjectId, StopReason, TaskState } from "@twokey/core";
import { isScripted, required } from "@twokey/core/internal";
import { dropLinks } from "@twokey/sandbox/internal";
import { bodyPath, type JobFolder, jobEnv } from "@twokey/spawn/internal";
import { filesMatching } from "@twokey/verify/internal";
import type { WorkCheckout } from "@twokey/workspace";
import { taskFolder } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";
import { childrenOf, preview } from "./batch.ts";
import { withHandoff } from "./handoff.ts";

/** A turn of a playbook's task, whether a script takes it or an agent. */
export interface Body {
  jobFolder: JobFolder;
  env: Record<string, string>;
  /** What the turn has left. */
  close(): Promise<{ tree: ObjectId } & Pick<EventOf<"turn.finished">, "hasSpawned" | "asksToHalt">>;
}

export function openBody(run: RunContext, task: TaskState, place: WorkCheckout): Body {
  const { folder } = run.state.project;
  const { outputs, spawns = [] } = required(task.contract.job);
  const cwd = path.join(place.root, folder);
  const disarm = () => run.sandbox && dropLinks(taskFolder(run.location, task.id));
  disarm();
  const jobFolder = run.ports.jobs.writeFolder(task);
  // A script that starts afresh writes its batch again. What a try that came to nothing wrote must not join it.
  if (isScripted(task) && task.iterations === 0)
    run.ports.jobs.setAside(jobFolder.spawnDir, new Set(childrenOf(run, task).keys()));
  const before = task.parent && preview(run, task).digest;
  for (const { id, text } of spawns) {
    const file = path.join(jobFolder.spawnDir, id, "spawn.yml");
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (!fs.existsSync(file)) fs.writeFileSync(file, text);
  }
  const patterns = outputs.filter(({ isPattern, isDeleted }) => isPattern && !isDeleted);
  for (const { path: pattern } of patterns)
    fs.mkdirSync(path.join(cwd, pattern.replace(/[^/]*[*?].*/s, "")), { recursive: true });
  return {
    jobFolder,
    env: { ...jobEnv(run, task, cwd), PATH: bodyPath(run, cwd, place.env.PATH) },
    close: async () => {
      disarm();
      return {
        tree: await place.snapshot(patterns.flatMap((pattern) => filesMatching(pattern, place.root, folder))),
        hasSpawned: (task.parent && preview(run, task).digest !== before) || undefined,
        asksToHalt: fs.existsSync(jobFolder.haltMarker) || undefined,
      };
    },
  };
}

/** Inputs gate the start. After that, removing one may be the work. */
export function missingInputs(run: RunContext, task: TaskState, { root }: WorkCheckout): StopReason | undefined {
  const { folder } = run.state.project;
  const isFirst = task.tree === task.base && task.iterations === 0 && !task.parent?.digest;
  const paths = (isFirst ? (task.contract.job?.inputs ?? []) : [])
    .filter((input) =>
      input.isPattern
        ? filesMatching(input, root, folder).length === 0
        : !fs.existsSync(path.join(root, folder, input.path)),
    )
    .map((input) => input.path);
  return paths.length > 0 ? { code: "missing-input", paths } : undefined;
}

/** A script that is cut short leaves no event and no work: it cannot go on from the middle, so it starts again. */
export const script: Performer<"run-script"> = async (run, { task: id }, signal) => {
  const sealed = await run.sealed(id);
  const { task } = sealed;
  const place = await run.ports.workplace(sealed, { signal });
  const reason = missingInputs(run, task, place);
  if (reason) return { type: "task.failed", task: id, reason };
  const { jobFolder, env, close } = openBody(run, task, place);
  run.record({ type: "turn.started", at: Date.now(), task: id });
  const outbox = run.ports.agents.outbox(task);
  const own = {
    TWOKEY_OUTBOX: outbox.file,
    TWOKEY_ROLE: "worker",
    TWOKEY_TASK: id,
    TWOKEY_ITERATION: String(task.iterations + 1),
  };
  const sandboxFor = () => run.sandbox?.forTurn({ cwd: place.cwd, access: "write", writable: [jobFolder.folder] });
  const rung = await run.ports.jobs.runScript(
    jobFolder.scriptFile,
    { ...place.venue, sandboxFor, env: { ...place.venue.env, ...own, ...env } },
    { signal, timeoutMs: run.state.settings.agentTimeoutMs, logPath: run.outputPath(id, "script.log") },
    () => (fs.existsSync(jobFolder.lostChild) ? { code: "lost-child" } : undefined),
  );
  return {
    type: "turn.finished",
    task: id,
    turn: { status: "completed" },
    script: rung,
    mail: withHandoff(run, task, place.cwd, outbox.read()),
    ...(await close()),
  };
};
