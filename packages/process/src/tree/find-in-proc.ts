import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { currentOwner, MARKS_VARIABLE } from "./marks.ts";
import { type FoundProcess, hasMark, type Selector } from "./selector.ts";

const MARKS_IN_ENVIRON = new RegExp(`(?:^|\0)${MARKS_VARIABLE}=([\\d:]+)`);
const MARK_IN_LIMITS = /^Max file locks +(\d{18}) /m;
const MAX_LISTINGS = 20;

/** The live processes that match, on Linux. Synchronous, so that they get as little time to run as possible. */
export function findInProc(selector: Selector): FoundProcess[] {
  // Nothing older than this process can carry its mark, which rules out most of the machine with one read each.
  const notBefore = selector.mark.startsWith(currentOwner()) ? (readStat("self")?.startedAt ?? 0) : 0;
  const found: FoundProcess[] = [];
  for (const pid of everyPid()) {
    const stat = readStat(pid);
    if (!stat?.alive || stat.startedAt < notBefore) continue;
    if (stat.group === selector.group || isMarked(pid, selector)) found.push({ pid: Number(pid), group: stat.group });
  }
  return found;
}

/** Lists again until nothing is new: a process can fork and exit between being listed and being read. */
function* everyPid(): Generator<string> {
  const seen = new Set<string>();
  for (let listing = 0; listing < MAX_LISTINGS; listing++) {
    const fresh = listPids().filter((pid) => !seen.has(pid));
    if (fresh.length === 0) return;
    for (const pid of fresh) seen.add(pid);
    yield* fresh;
  }
}

function listPids(): string[] {
  return orNothing(() => readdirSync("/proc"))?.filter((name) => /^\d+$/.test(name)) ?? [];
}

function isMarked(pid: string, selector: Selector): boolean {
  const marksIn = (file: string, pattern: RegExp) =>
    orNothing(() => readFileSync(`/proc/${pid}/${file}`, "utf8"))?.match(pattern)?.[1];
  return (
    hasMark(marksIn("limits", MARK_IN_LIMITS), selector) || hasMark(marksIn("environ", MARKS_IN_ENVIRON), selector)
  );
}

const statBuffer = Buffer.alloc(1024);

function readStat(pid: string): { alive: boolean; group: number; startedAt: number } | undefined {
  const fd = orNothing(() => openSync(`/proc/${pid}/stat`, "r"));
  if (fd === undefined) return undefined;
  const text = orNothing(() => statBuffer.toString("latin1", 0, readSync(fd, statBuffer)));
  closeSync(fd);
  if (!text) return undefined;
  // The program's name comes before these, in brackets, and may hold anything.
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ", 20);
  const [state, group, threads, startedAt] = [fields[0], Number(fields[2]), Number(fields[17]), Number(fields[19])];
  // A process shows as a zombie once its first thread ends, even while others run.
  return { alive: (state !== "Z" && state !== "X") || threads > 1, group, startedAt };
}

/** A process may be gone at any moment, or belong to another user. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
