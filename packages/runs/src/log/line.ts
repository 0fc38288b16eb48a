import { hash as digest } from "node:crypto";
import { RunEvent, UsageError } from "@twokey/core";
import * as z from "zod";

export const LOG_VERSION = 1;

/** Where a log ends: all that is needed to add a line to it. */
export interface LogEnd {
  lines: number;
  bytes: number;
  hash: string;
}

export const EMPTY_LOG: LogEnd = { lines: 0, bytes: 0, hash: "" };

export class LogDamage extends Error {
  override readonly name = "LogDamage";
  readonly line: number;

  constructor(line: number, detail: string) {
    super(detail);
    this.line = line;
  }
}

const HASH_LENGTH = withHash("", "0".repeat(64)).length;
const Envelope = z.object({ v: z.int(), seq: z.int(), event: z.unknown(), hash: z.string() });
const Versioned = Envelope.pick({ v: true });

/** `{"v":1,"seq":1,"event":{...},"hash":"..."}`. The hash covers the last line's hash and this line's own text. */
export function encodeLine(event: RunEvent, end: LogEnd): { text: string; end: LogEnd } {
  const body = JSON.stringify({ v: LOG_VERSION, seq: end.lines + 1, event }).slice(0, -1);
  const hash = chain(end.hash, body);
  const text = `${withHash(body, hash)}\n`;
  return { text, end: { lines: end.lines + 1, bytes: end.bytes + Buffer.byteLength(text), hash } };
}

/** The event on the line with this number, and that line's hash. `previous` is the hash of the line before. */
export function decodeLine(
  text: string,
  line: number,
  previous: string,
  logPath: string,
): { event: RunEvent; hash: string } {
  // An editor may have added a byte order mark or carriage returns.
  const entry = text.trim();
  const body = entry.slice(0, -HASH_LENGTH);
  const hash = chain(previous, body);
  // The whole line is compared, since a key added after the hash would override the one that was hashed.
  const isIntact = entry.includes(withHash("", hash), body.length);
  const json = eventIn(entry, { line, isIntact }, logPath);
  const event = RunEvent.safeParse(json).data;
  if (!event) throw whyUnread(json, line, logPath);
  return { event, hash };
}

/** Opens a line's envelope, and throws what is wrong with it. */
function eventIn(entry: string, { line, isIntact }: { line: number; isIntact: boolean }, logPath: string): unknown {
  const json = parseJson(entry);
  const envelope = Envelope.safeParse(json).data;
  const version = (envelope ?? Versioned.safeParse(json).data)?.v ?? LOG_VERSION;
  if (version > LOG_VERSION) {
    throw new UsageError(
      `${logPath} is in log format ${version}, and this twokey reads up to ${LOG_VERSION}; upgrade twokey`,
    );
  }
  if (!envelope) throw new LogDamage(line, "it is not a log entry");
  if (envelope.seq !== line)
    throw new LogDamage(line, `it holds entry ${envelope.seq}, so lines were removed or moved`);
  if (!isIntact) throw new LogDamage(line, "it does not match its hash, so it was changed after it was written");
  return envelope.event;
}

const Outline = z.object({ type: z.string() });

/** The line is as it was written, so what is new in it is a later release's and not damage. */
function whyUnread(event: unknown, line: number, logPath: string): Error {
  const outline = Outline.safeParse(event).data;
  if (!outline) return new LogDamage(line, "it is not an event");
  const later = (what: string) =>
    new UsageError(`line ${line} of ${logPath} has ${what}, which this twokey does not know; upgrade twokey`);
  const { type } = outline;
  if (!RunEvent.options.some(({ shape }) => shape.type.safeParse(type).success))
    return later(`the event ${JSON.stringify(type.slice(0, 60))}`);
  const [, format, version] = /"(contract|plan)":\{"version":(?!1\b)(\d+)/.exec(JSON.stringify(event)) ?? [];
  if (format) return later(`a ${format} of version ${version}`);
  return new LogDamage(line, `it is not a ${type} that this twokey knows; if a later release wrote it, upgrade twokey`);
}

function chain(previous: string, body: string): string {
  return digest("sha256", previous + body);
}

function withHash(body: string, hash: string): string {
  return `${body},"hash":"${hash}"}`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
