import fs from "node:fs";
import path from "node:path";
import { Role, type TaskId, type Usage, UsageError } from "@twokey/core";
import { MAIN_TASK } from "@twokey/core/internal";
import { findRun, type RunQuery, Secrets, stateFolder } from "@twokey/workspace/internal";
import {
  type LineOf,
  parseTranscript,
  SessionEvent,
  TRANSCRIPT_SUFFIX,
  TRANSCRIPT_VERSION,
  type TranscriptLine,
} from "./format.ts";

const CALL_FILE = /^(\d+-([a-z]+)(?:-(\d+))?)(?:\.log|\.events\.jsonl)$/;
const BYTES_TO_LIST = 16 * 1024;
const BYTES_TO_READ = 4 * 1024 * 1024;
const BYTES_OF_RAW = 128 * 1024;

/** One call to an agent. */
export interface SessionSummary {
  /** Unique within the run, such as `002-worker` or `tasks/api/001-approver`. */
  id: string;
  task: TaskId;
  role: Role;
  /** A worker's number as a candidate, or a reviewer's place on its panel. */
  seat?: number;
  iteration?: number;
  gate?: string;
  harness?: string;
  model?: string;
  startedAt: number;
  endedAt?: number;
  /** `unfinished` is a call that is under way or was killed. `unknown` is one that left only its raw log. */
  status: LineOf<"ended">["status"] | "unfinished" | "unknown";
  /** Why it did not complete. */
  detail?: string;
  usage?: Usage;
}

/** A call with all that was kept of it. Secrets are redacted, but the text is the agent's: show it as text. */
export interface AgentSession extends SessionSummary {
  prompt?: string;
  events: SessionEvent[];
  reply?: string;
  /** The two ends of the raw log, where there is no transcript to read. */
  raw?: string;
}

export interface RunSessions {
  runId: string;
  /** In the order that they began. */
  calls: SessionSummary[];
  /** Reads the call as it is now. Undefined for an id that is not among `calls`. */
  read(id: string): AgentSession | undefined;
}

interface CallFiles extends Pick<SessionSummary, "id" | "task" | "role" | "seat"> {
  /** The path of both files, without their suffixes. */
  stem: string;
}

/** A run's calls to agents, from any process and at any time. Calls that saw held-out tests are not among them. */
export function sessionsOf({ id, cwd }: RunQuery, { home }: { home?: string } = {}): RunSessions {
  const { runId, folder } = findRun(stateFolder(home), cwd, id);
  const output = path.join(folder, "output");
  const folders = ["", ...namesIn(path.join(output, "tasks")).map((name) => `tasks/${name}`)];
  const files = new Map(folders.flatMap((own) => callsIn(output, own)).map((call) => [call.id, call]));
  const calls = [...files.values()]
    .map((call) => summarise(call, linesOf(call, BYTES_TO_LIST)))
    .sort((a, b) => a.startedAt - b.startedAt || a.id.localeCompare(b.id, "en", { numeric: true }));
  const read = (callId: string) => {
    const call = files.get(callId);
    return call && readCall(call);
  };
  return { runId, calls, read };
}

function callsIn(output: string, own: string): CallFiles[] {
  const task = own ? new URLSearchParams(`id=${path.basename(own)}`).get("id") : undefined;
  return namesIn(path.join(output, own)).flatMap((name) => {
    const [, stem = "", word, seat] = CALL_FILE.exec(name) ?? [];
    const role = Role.safeParse(word).data;
    if (!role) return [];
    const id = path.posix.join(own, stem);
    return { id, stem: path.join(output, id), task: task ?? MAIN_TASK, role, seat: seat ? Number(seat) : undefined };
  });
}

function summarise({ stem, ...named }: CallFiles, lines: readonly TranscriptLine[]): SessionSummary {
  const started = lines.find((line) => line.type === "started");
  if (!started) {
    const stats = [".log", TRANSCRIPT_SUFFIX].map((end) => fs.statSync(stem + end, { throwIfNoEntry: false }));
    const { birthtimeMs, mtimeMs = 0 } = stats.find(Boolean) ?? {};
    return { ...named, startedAt: Math.floor(Math.min(birthtimeMs || mtimeMs, mtimeMs)), status: "unknown" };
  }
  const { type: _type, at: startedAt, ...call } = started;
  const { at: endedAt, status, detail, usage, model } = lines.find((line) => line.type === "ended") ?? {};
  const ending = { endedAt, status: status ?? "unfinished", detail, usage, model: model ?? call.model } as const;
  return { id: named.id, ...call, startedAt, ...ending };
}

function readCall(call: CallFiles): AgentSession {
  const file = call.stem + TRANSCRIPT_SUFFIX;
  const text = endsOf(file, BYTES_TO_READ);
  const version = Number(/^\{"v":(\d+)/.exec(text)?.[1]);
  if (version > TRANSCRIPT_VERSION)
    throw new UsageError(
      `${file} is of version ${version}, and this twokey reads ${TRANSCRIPT_VERSION}; upgrade twokey`,
    );
  const lines = parseTranscript(text);
  const summary = summarise(call, lines);
  return {
    ...summary,
    prompt: lines.find((line) => line.type === "prompt")?.text,
    events: lines.flatMap((line) => SessionEvent.safeParse(line).data ?? []),
    reply: lines.find((line) => line.type === "reply")?.text,
    ...(summary.status === "unknown" && { raw: Secrets.ofEnv().redact(endsOf(`${call.stem}.log`, BYTES_OF_RAW)) }),
  };
}

function linesOf({ stem }: CallFiles, bytes: number): TranscriptLine[] {
  return parseTranscript(endsOf(stem + TRANSCRIPT_SUFFIX, bytes));
}

/** Up to this many bytes from each end of a file. Empty if it cannot be read. */
function endsOf(file: string, bytes: number): string {
  let descriptor: number | undefined;
  try {
    const opened = fs.openSync(file, "r");
    descriptor = opened;
    const { size } = fs.fstatSync(opened);
    const read = (from: number, length: number) => {
      const buffer = Buffer.alloc(length);
      return buffer.toString("utf8", 0, fs.readSync(opened, buffer, 0, length, from));
    };
    if (size <= 2 * bytes) return read(0, size);
    return `${read(0, bytes)}\n[${size - 2 * bytes} bytes left out]\n${read(size - bytes, bytes)}`;
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}
