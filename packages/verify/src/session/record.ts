import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { Contract, ObjectId } from "@twokey/core";
import { Allowance, Baseline, Project, parseStored, SandboxSettings, Start } from "@twokey/core/internal";
import { sessionsFolder, stateFolder, writeAtomically } from "@twokey/workspace/internal";
import * as z from "zod";
/** What is kept of an agent's own session, from its start to its last stop. */
export const SessionRecord = z.object({
  version: z.literal(1),
  project: Project,
  contract: Contract,
  timeoutMs: z.number().optional(),
  sandbox: SandboxSettings.optional(),
  start: Start,
  baseline: Baseline.optional(),
  /** The stops in a row that were sent back. */
  blocks: z.int(),
  /** The ids of the edits to tests that were sent back once, and the leave for those that the agent stood by. */
  sentBack: z.array(z.string()),
  stoodBy: z.array(Allowance),
  /** The tree on which the agent was last let go, and whether that was red. */
  settled: z.object({ tree: ObjectId, isRed: z.boolean() }).optional(),
});
export type SessionRecord = z.infer<typeof SessionRecord>;

const KEPT_MS = 30 * 24 * 60 * 60_000;

export function sessionFile(home: string | undefined, id: string): string {
  return path.join(sessionsFolder(stateFolder(home)), `${hash("sha256", id).slice(0, 32)}.json`);
}

export function readSession(file: string): SessionRecord | undefined {
  return fs.existsSync(file) ? parseStored(SessionRecord, fs.readFileSync(file, "utf8"), file) : undefined;
}

export function writeSession(file: string, record: SessionRecord): Promise<void> {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  return writeAtomically(file, JSON.stringify(record));
}

export function forgetOldSessions(folder: string): void {
  for (const entry of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    const touched = fs.statSync(entry, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (touched < Date.now() - KEPT_MS) fs.rmSync(entry, { recursive: true, force: true });
  }
}
