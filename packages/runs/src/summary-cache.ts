import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { allProjects, isLive, type RunLocation, runFoldersIn } from "@twokey/workspace/internal";
import type { RunSummary } from "./result/result.ts";

// The summaries of the runs that are not live. It is no record: whatever is wrong with it, the logs are read instead.

/** Raise it when `RunSummary` changes. */
const VERSION = 1;
/** File times are coarse, so a log that is this fresh could change again and keep its time. */
const SETTLED_MS = 2000;

type Entries = Record<string, { stamp: string; summary: RunSummary }>;

interface Listed {
  location: RunLocation;
  /** Absent for a log that may be about to change. */
  stamp?: string;
  summary?: RunSummary;
}

/** What `listRuns` gives, if that takes no log to be read. A program that only lists need not load the reducer for it. */

/** Every run's summary, through `read` where the cache has none. */
export function throughCache(home: string, read: (location: RunLocation) => RunSummary): RunSummary[] {
  const entries: Entries = {};
  let isBehind = false;
  const summaries = lookUp(home).map(({ location, stamp, summary: known }) => {
    const summary = known ?? read(location);
    // A log that could not be read at all may be readable later, or by a later release.
    const isLasting = summary.status !== "RUNNING" && (summary.goal !== null || summary.reason?.code === "log-damaged");
    if (stamp && isLasting) {
      entries[location.logPath] = { stamp, summary };
      isBehind ||= !known;
    }
    return summary;
  });
  if (isBehind) save(home, entries);
  return summaries;
}

export function forgetSummaries(home: string): void {
  fs.rmSync(fileIn(home), { force: true });
}

function lookUp(home: string): Listed[] {
  const [entries, projects] = [load(home), allProjects(home)];
  const settled = Date.now() - SETTLED_MS;
  return runFoldersIn(projects).flatMap((location) => {
    const stat = statOf(location.logPath);
    if (!stat) return [];
    if (stat.ctimeMs > settled) return { location };
    const [stamp, entry] = [`${stat.ino} ${stat.size} ${stat.ctimeMs}`, entries[location.logPath]];
    const summary = entry?.stamp === stamp ? entry.summary : undefined;
    // A killed run may have been resumed, and have logged nothing yet.
    return { location, stamp, summary: summary?.status === "INTERRUPTED" && isLive(location) ? undefined : summary };
  });
}

function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file);
  } catch {
    return undefined;
  }
}

/** The heading's hash shows that the rest is as this version wrote it, which is quicker than a schema. */
function load(home: string): Entries {
  try {
    const bytes = fs.readFileSync(fileIn(home));
    const end = bytes.indexOf("\n");
    const body = bytes.subarray(end + 1);
    return bytes.toString("utf8", 0, end) === headingOf(body) ? JSON.parse(body.toString()) : {};
  } catch {
    return {};
  }
}

function save(home: string, entries: Entries): void {
  const [body, draft] = [JSON.stringify(entries), `${fileIn(home)}.${process.pid}`];
  try {
    fs.writeFileSync(draft, `${headingOf(body)}\n${body}`, { mode: 0o600 });
    fs.renameSync(draft, fileIn(home));
  } catch {
    // A state folder that is full or read-only can still be listed.
  }
}

function headingOf(body: string | Buffer): string {
  return JSON.stringify({ version: VERSION, sha256: createHash("sha256").update(body).digest("hex") });
}

function fileIn(home: string): string {
  return path.join(home, "summaries.jsonl");
}
