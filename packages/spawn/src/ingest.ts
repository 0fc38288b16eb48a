import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { appendLines, projectFolder, stateFolder, takeLock } from "@twokey/workspace/internal";
import * as z from "zod";
import { type AppliedChild, type Batch, previewBatch } from "./batch/preview.ts";
import { writeReport, writeStatus } from "./batch/report.ts";
import { type Evidence, evidenceOf, statusText } from "./batch/status.ts";
import { loadCatalogue } from "./template/catalogue.ts";
import { readTemplates } from "./template/sources.ts";

export interface IngestRequest {
  spawnDir: string;
  templatesDir: string;
  /** Judge the batch and write its reports, but apply nothing. */
  dryRun?: boolean;
  /** The folder is a running task's, and the run keeps its record. Only `STATUS.md` is written. */
  running?: { vars: Readonly<Record<string, string>> };
  /** The state folder; by default `$TWOKEY_HOME`. */
  home?: string;
}

export interface IngestResult {
  previewed: number;
  rejected: number;
  /** With the idempotent. */
  applied: number;
  idempotent: number;
  withdrawn: number;
  evidence: Evidence[];
  warnings: string[];
  /** The text of `STATUS.md`. */
  status: string;
}

const VERSION = 1;
const LOCK_WAIT_MS = 120_000;

/** One line of the log: all that one batch changed. */
const Entry = z.object({
  version: z.literal(VERSION),
  at: z.string(),
  children: z.array(
    z.object({ id: z.string(), key: z.string(), template: z.string(), dependsOn: z.array(z.string()) }),
  ),
  withdrawn: z.array(z.string()),
});
type Entry = z.infer<typeof Entry>;

/** Ingests a spawn folder outside a run. Its log is under the state folder, keyed by the folder's real path. */
export async function ingestSpawnDir({ dryRun, running, home, ...given }: IngestRequest): Promise<IngestResult> {
  const spawnDir = existingFolder(given.spawnDir, "spawn");
  const catalogue = loadCatalogue(readTemplates(existingFolder(given.templatesDir, "templates")));
  if (running) {
    const batch = previewBatch({ spawnDir, catalogue, applied: new Map(), inherited: running.vars });
    writeStatus(spawnDir, batch, "preview");
    return resultOf(batch, false);
  }
  const state = stateFolder(home);
  const folder = path.join(state, "spawn", path.basename(projectFolder(state, { root: spawnDir })));
  const unlock = await lock(folder);
  try {
    const log = path.join(folder, "log.jsonl");
    const { applied, length } = readLog(log);
    const batch = previewBatch({ spawnDir, catalogue, applied });
    const isApplied = batch.isAccepted && !dryRun;
    if (isApplied && batch.children.length + batch.withdrawn.length > 0)
      appendLines(log, length, `${JSON.stringify(entryOf(batch))}\n`);
    writeReport(spawnDir, batch, isApplied ? "apply" : "preview");
    return resultOf(batch, isApplied);
  } finally {
    unlock();
  }
}

function existingFolder(folder: string, what: string): string {
  if (fs.existsSync(folder) && fs.statSync(folder).isDirectory()) return fs.realpathSync(folder);
  throw new UsageError(
    `${folder} ${fs.existsSync(folder) ? "is not a folder" : "does not exist"}; give the ${what} folder`,
  );
}

/** An ingest is short, so a second one waits its turn. */
async function lock(folder: string): Promise<() => void> {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch {
    throw new UsageError(`cannot write to ${folder}; set TWOKEY_HOME to a folder that you can write to`);
  }
  const deadline = Date.now() + LOCK_WAIT_MS;
  return takeLock(path.join(folder, "lock"), "ingest", () => {
    if (Date.now() < deadline) return;
    throw new UsageError("another `twokey spawn ingest` has held this folder for two minutes; wait for it, or stop it");
  });
}

/** `length` is that of its whole lines. What follows them is a write that was cut short, and never applied. */
function readLog(log: string): { applied: Map<string, AppliedChild>; length: number } {
  const bytes = fs.existsSync(log) ? fs.readFileSync(log) : Buffer.alloc(0);
  const length = bytes.lastIndexOf("\n") + 1;
  const applied = new Map<string, AppliedChild>();
  for (const [index, line] of bytes.toString("utf8", 0, length).split("\n").slice(0, -1).entries()) {
    const { children, withdrawn } = parseEntry(line, `${log}:${index + 1}`);
    for (const id of withdrawn) applied.delete(id);
    for (const { id, key, dependsOn } of children) applied.set(id, { key, dependsOn, hasStarted: false });
  }
  return { applied, length };
}

function parseEntry(line: string, place: string): Entry {
  let version = VERSION;
  try {
    const data: unknown = JSON.parse(line);
    ({ version } = z.object({ version: z.int() }).parse(data));
    return Entry.parse(data);
  } catch {
    if (version > VERSION)
      throw new UsageError(
        `${place}: the log has version ${version}, and this twokey reads ${VERSION}; upgrade twokey`,
      );
    throw new Error(`${place}: the log is damaged; move it away, and every child is applied afresh`);
  }
}

function entryOf({ children, withdrawn }: Batch): Entry {
  const rows = children.map(({ key, template, task: { id, dependsOn } }) => ({ id, key, template, dependsOn }));
  return { version: VERSION, at: new Date().toISOString(), children: rows, withdrawn };
}

function resultOf(batch: Batch, isApplied: boolean): IngestResult {
  const { previewed, rejected, idempotent, withdrawn, warnings } = batch;
  return {
    previewed,
    rejected,
    applied: isApplied ? previewed : 0,
    idempotent,
    withdrawn: isApplied ? withdrawn.length : 0,
    evidence: evidenceOf(batch),
    warnings,
    status: statusText(batch, isApplied ? "apply" : "preview"),
  };
}
