import fs from "node:fs";
import { entriesOf, isLink, remove, replaceFile } from "../files.ts";
import { EVIDENCE, EXPANDED, STATUS } from "./discover.ts";
import type { Batch, Row } from "./preview.ts";
import { type Evidence, evidenceOf, type Phase, ROOT_ID, statusText } from "./status.ts";

/** Writes `STATUS.md`, and each child's `EXPANDED.md` or `EVIDENCE.json`. Those that no longer hold are removed. */
export function writeReport(spawnDir: string, batch: Batch, phase: Phase): void {
  if (isLink(spawnDir)) return;
  fs.mkdirSync(spawnDir, { recursive: true });
  const evidence = new Map(evidenceOf(batch).map((entry) => [entry.id, entry]));
  const isApplied = batch.isAccepted && phase === "apply";
  const unasked = new Map(batch.folders);
  for (const row of batch.rows) {
    unasked.delete(row.id);
    const folder = `${spawnDir}/${row.id}`;
    const reports = batch.folders.get(row.id);
    const isReady = reports ? !isLink(folder) : row.faults.length === 0 && tryToMake(folder);
    if (isReady) reportChild(folder, row, reports ?? [], evidence.get(row.id), isApplied);
  }
  const kept = new Set(batch.kept);
  for (const [id, reports] of unasked) {
    const folder = `${spawnDir}/${id}`;
    if (reports.length === 0 || isLink(folder)) continue;
    // Until a batch is applied, the child may still be wanted, and its contract with it.
    for (const name of reports) if (name === EVIDENCE || (isApplied && !kept.has(id))) remove(`${folder}/${name}`);
    if (entriesOf(folder).length === 0) remove(folder);
  }
  const root = evidence.get(ROOT_ID);
  if (root) replaceFile(`${spawnDir}/${EVIDENCE}`, jsonOf(root));
  else remove(`${spawnDir}/${EVIDENCE}`);
  writeStatus(spawnDir, batch, phase);
}

/** Writes `STATUS.md` alone. */
export function writeStatus(spawnDir: string, batch: Batch, phase: Phase): void {
  if (!isLink(spawnDir)) replaceFile(`${spawnDir}/${STATUS}`, statusText(batch, phase));
}

function reportChild(
  folder: string,
  { change, task }: Row,
  reports: readonly string[],
  evidence: Evidence | undefined,
  isApplied: boolean,
): void {
  if (evidence) write(`${folder}/${EVIDENCE}`, jsonOf(evidence));
  else if (reports.includes(EVIDENCE)) remove(`${folder}/${EVIDENCE}`);
  const isThere = reports.includes(EXPANDED);
  if (evidence) {
    if (isThere && change === "new") remove(`${folder}/${EXPANDED}`);
  } else if (task && (change === "new" || (change === "replaced" ? isApplied : !isThere))) {
    write(`${folder}/${EXPANDED}`, task.job.text);
  }
}

/** An exclusive create follows no link, and for a new file costs no second step. */
function write(file: string, text: string): void {
  try {
    fs.writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    const code = error instanceof Error && "code" in error ? error.code : undefined;
    if (code === "EEXIST") replaceFile(file, text);
    // A folder that the body removed or closed goes without; STATUS.md says the same.
    else if (code !== "ENOENT" && code !== "EACCES") throw error;
  }
}

/** A manifest's child has no folder until it is reported on. */
function tryToMake(folder: string): boolean {
  const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
  if (!stats) fs.mkdirSync(folder);
  return stats?.isDirectory() ?? true;
}

function jsonOf(evidence: Evidence): string {
  return `${JSON.stringify(evidence, null, 2)}\n`;
}
