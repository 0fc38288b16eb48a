import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { Secrets } from "@twokey/workspace/internal";
import { TRANSCRIPT_SUFFIX } from "../sessions/format.ts";
import type { AgentSession, RunSessions } from "../sessions/sessions.ts";

const HEAD_BYTES = 32 * 1024;
const TAIL_BYTES = 160 * 1024;

/** The start and the end of a log. `omitted` bytes lie between them. */
export interface LogExcerpt {
  head: string;
  omitted: number;
  tail: string;
}

export function excerptOf(output: string, log: string): LogExcerpt {
  const file = path.resolve(output, log);
  if (!isOwn(output, file)) throw new UsageError(`this run has no log named ${log}`);
  const redact = Secrets.ofEnv().redact;
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW);
  try {
    const { size } = fs.fstatSync(descriptor);
    const read = (start: number, length: number) => {
      const bytes = Buffer.alloc(length);
      return redact(bytes.toString("utf8", 0, fs.readSync(descriptor, bytes, 0, length, start)));
    };
    const omitted = size - HEAD_BYTES - TAIL_BYTES;
    if (omitted <= 0) return { head: read(0, size), omitted: 0, tail: "" };
    return { head: read(0, HEAD_BYTES), omitted, tail: read(size - TAIL_BYTES, TAIL_BYTES) };
  } finally {
    fs.closeSync(descriptor);
  }
}

export function sessionIn(output: string, sessions: RunSessions, call: string): AgentSession {
  const files = [".log", TRANSCRIPT_SUFFIX].map((suffix) => path.join(output, call + suffix));
  const isSound = files.every((file) => !fs.existsSync(file) || isOwn(output, file));
  const session = isSound ? sessions.read(call) : undefined;
  if (!session) throw new UsageError(`this run has no call named ${call}`);
  // An author may be writing held-out tests, and what it said is deleted only once it has finished.
  if (session.role === "author" && session.status !== "completed")
    return { ...session, events: [], reply: undefined, raw: undefined };
  return session;
}

/** Whether it is a plain file that really lies in `output`. A worker can reach that folder, and leave links in it. */
function isOwn(output: string, file: string): boolean {
  const isInside = file.startsWith(output + path.sep) && fs.existsSync(file) && fs.realpathSync(file) === file;
  return isInside && fs.statSync(file).isFile();
}
