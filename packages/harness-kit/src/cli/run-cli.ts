import type { AgentFailure, Usage } from "@twokey/core";
import { type ProcessOptions, runProcess } from "@twokey/process";
import type { AgentEvent, TurnOutcome, TurnRequest } from "../harness.ts";
import type { Codec, Reading, TurnResult } from "./codec.ts";
import { EventQueue } from "./event-queue.ts";
import { settle } from "./outcome.ts";

const KIB = 1024;
// One event can carry a whole file or an image.
const MAX_LINE_BYTES = 8 * KIB * KIB;
// A verdict or a BLOCKED line comes last.
const KEEP = { head: 32 * KIB, tail: 256 * KIB };

/** What the CLI has said so far in one call. */
interface Heard {
  /** Reported with every outcome, so that a turn cut short is still billed and can be continued. */
  known: { usage?: Usage; session?: string };
  result?: TurnResult;
  stoppedFor?: AgentFailure;
  unknownSession?: boolean;
}

/** Runs one turn of an agent CLI: the whole of a `Harness.run`. A reader that leaves early ends the CLI. */
export async function* runCli(codec: Codec, request: TurnRequest): AsyncGenerator<AgentEvent, TurnOutcome> {
  // Session ids come from an agent's output and go on a command line, where this one would be a flag.
  const session = request.session?.startsWith("-") ? undefined : request.session;
  const first = yield* call(codec, { ...request, session });
  if (!session || !first.unknownSession) return first.outcome;
  const second = yield* call(codec, { ...request, session: undefined });
  return second.outcome;
}

async function* call(
  codec: Codec,
  request: TurnRequest,
): AsyncGenerator<AgentEvent, { outcome: TurnOutcome; unknownSession?: boolean }> {
  const events = new EventQueue();
  const stop = new AbortController();
  const heard: Heard = { known: {} };
  const decode = codec.decoder?.(request);

  function onLine(line: string, stream: string): void {
    const json = stream === "stdout" ? parseObject(line) : undefined;
    for (const reading of (json && decode?.(json)) ?? []) hear(reading, heard, events);
    if (heard.stoppedFor) stop.abort();
  }

  const running = runProcess({
    ...processOptions(codec, request),
    signal: AbortSignal.any([request.signal, stop.signal]),
    onLine: decode && onLine,
  }).finally(() => events.close());
  try {
    yield* events;
  } finally {
    stop.abort();
    await running;
  }
  const result = heard.stoppedFor ?? settle(codec, await running, heard.result);
  return { outcome: { ...result, ...heard.known }, unknownSession: heard.unknownSession };
}

function hear(reading: Reading, heard: Heard, events: EventQueue): void {
  if (reading.type === "usage") heard.known.usage = reading.usage;
  if (reading.type === "session") heard.known.session = reading.id;
  else if (reading.type === "result") heard.result = reading.result;
  else if (reading.type === "stop") heard.stoppedFor ??= reading.failure;
  else if (reading.type === "unknown-session") heard.unknownSession = true;
  else events.push(reading);
}

function processOptions(codec: Codec, request: TurnRequest): ProcessOptions {
  const inherited = Object.entries(process.env).filter(([name]) => !codec.dropEnv?.includes(name));
  return {
    command: codec.command,
    args: codec.args(request),
    cwd: request.cwd,
    // Some CLIs trust an inherited PWD over their real working folder.
    env: { ...Object.fromEntries(inherited), PWD: request.cwd, ...request.env },
    input: request.prompt,
    timeoutMs: request.timeoutMs,
    idleTimeoutMs: request.idleTimeoutMs,
    logPath: request.transcriptPath,
    maxLineBytes: MAX_LINE_BYTES,
    keep: KEEP,
  };
}

/** Undefined for the banners and warnings that CLIs mix into their events, and for a line that was cut. */
function parseObject(line: string): object | undefined {
  const text = line.trim();
  if (!text.startsWith("{") || !text.endsWith("}")) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
