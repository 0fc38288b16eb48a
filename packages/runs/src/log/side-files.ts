import fs from "node:fs";
import path from "node:path";
import { apply, type RunEvent, type RunState, UsageError } from "@twokey/core";
import { DeliveryOptions } from "@twokey/core/internal";
import { CommitRecord, type RunLocation, readRecord } from "@twokey/workspace/internal";
import * as z from "zod";
import { Journal } from "./journal.ts";
import type { FoldedLog } from "./read-log.ts";

// The first release kept what was done with a run's result in files beside its log. They are read as the events that
// they stand for, and join the log when that is next written.

const Undo = z.object({
  version: z.literal(1),
  /** The log's latest tree then. Once a resume has moved that on, the record is about other work. */
  applied: z.string(),
  before: z.string(),
  after: z.string(),
  isUndone: z.boolean(),
});

const Delivery = z.object({
  version: z.literal(1),
  wishes: DeliveryOptions,
  commit: z.string().optional(),
  branch: z.string().optional(),
  leftOut: z.array(z.string()).optional(),
  pullRequest: z.object({ url: z.string(), remote: z.string(), branch: z.string() }).optional(),
  error: z.string().optional(),
});

export function withSideFiles(location: RunLocation, log: FoldedLog): FoldedLog {
  return { ...log, state: eventsBeside(location, log.state).reduce(apply, log.state) };
}

/** Opens a log, as `readLog` gave it, for writing. The caller holds the run's lock. */
export function reopenLog(location: RunLocation, log: FoldedLog): Journal {
  const journal = Journal.reopen(location.logPath, log);
  for (const event of eventsBeside(location, log.state))
    if (apply(journal.state, event) !== journal.state) journal.record(event);
  for (const name of ["undo.json", "delivery.json"]) fs.rmSync(path.join(location.folder, name), { force: true });
  return journal;
}

function eventsBeside({ folder }: RunLocation, state: RunState): RunEvent[] {
  const [undo, delivery] = [read(folder, "undo.json", Undo), read(folder, "delivery.json", Delivery)];
  const named = state.delivery.commit || state.delivery.error ? undefined : readRecord(folder, CommitRecord);
  const {
    commit = named?.commit,
    branch = named?.branch,
    leftOut = [],
    pullRequest,
    error = named?.error,
  } = delivery ?? {};
  const at = state.updatedAt;
  const events: RunEvent[] = [];
  if (delivery) events.push({ type: "delivery.asked", at, options: delivery.wishes });
  if (commit) events.push({ type: "commit.made", at, commit, branch, leftOut });
  if (pullRequest) events.push({ type: "pull-request.opened", at, ...pullRequest });
  if (error !== undefined) events.push({ type: "delivery.failed", at, error });
  if (undo?.isUndone && (state.status === "done" || undo.applied === state.folder?.latest)) {
    const { before: from, after: to } = undo;
    events.push({ type: "folder.writing", at, purpose: "undo", from, to, work: to }, { type: "folder.written", at });
  }
  return events;
}

function read<Value>(folder: string, name: string, schema: z.ZodType<Value>): Value | undefined {
  const file = path.join(folder, name);
  if (!fs.existsSync(file)) return undefined;
  try {
    return schema.parse(JSON.parse(fs.readFileSync(file, "utf8").trim()));
  } catch {
    throw new UsageError(`${file} is damaged, or from a newer twokey; upgrade, or delete that file`);
  }
}
