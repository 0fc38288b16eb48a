import { excerptText, type ProcessOptions, runProcess } from "@twokey/process";
import { EventQueue } from "../event-queue.ts";
import type { AgentEvent, TurnOutcome, TurnRequest } from "../harness.ts";
import type { Codec } from "./codec.ts";
import { Hearing } from "./hearing.ts";
import { settle } from "./outcome.ts";
import { PlainOutput } from "./plain-output.ts";

const KIB = 1024;
// One event can carry a whole file or an image. To read it takes several times its size in memory.
const MAX_LINE_BYTES = 4 * KIB * KIB;
// A verdict or a BLOCKED line comes last.
const KEEP = { head: 32 * KIB, tail: 256 * KIB };

// Beyond this, twokey does the waiting, with a countdown and with its fallbacks.
const LONGEST_RETRY_WAIT_MS = 60_000;

/** Runs one turn of an agent CLI: the whole of a `Harness.run`. A reader that leaves early ends the CLI. */
export async function* runCli(
  codec: Codec,
  request: TurnRequest,
  extraArgs: readonly string[] = [],
): AsyncGenerator<AgentEvent, TurnOutcome> {
  // Session ids come from an agent's output and go on a command line, where this one would be a flag.
  const session = request.session?.id.startsWith("-") ? undefined : request.session;
  const first = yield* call(codec, { ...request, session }, extraArgs);
  if (!session || !first.isSessionUnknown) return first.outcome;
  const second = yield* call(codec, { ...request, session: undefined }, extraArgs);
  return second.outcome;
}

async function* call(
  codec: Codec,
  request: TurnRequest,
  extraArgs: readonly string[],
): AsyncGenerator<AgentEvent, { outcome: TurnOutcome; isSessionUnknown: boolean }> {
  const events = new EventQueue();
  const stop = new AbortController();
  const heard = new Hearing(request.session, (event) => events.push(event));
  const decoder = codec.decoder?.(request);
  const say = (text: string) => events.push({ type: "message", text });
  const plain = decoder ? undefined : { stdout: new PlainOutput(say), stderr: new PlainOutput(say) };

  let patience: NodeJS.Timeout | undefined;

  function onLine(line: string, stream: string): void {
    const json = stream === "stdout" ? parseObject(line) : undefined;
    if (json) {
      clearTimeout(patience);
      [patience, heard.retrying] = [undefined, undefined];
      heard.take(() => decoder?.read(json));
    }
    if (stream === "stderr") heard.take(() => decoder?.readLog?.(line));
    if (heard.retrying) patience ??= setTimeout(() => stop.abort(), LONGEST_RETRY_WAIT_MS);
    if (heard.stoppedFor) stop.abort();
  }

  const running = runProcess({
    ...processOptions(codec, request),
    args: codec.args(request, extraArgs),
    signal: AbortSignal.any([request.signal, stop.signal]),
    isBusy: () => heard.runningTools.size > 0,
    onLine: decoder && onLine,
    onChunk: plain && ((chunk, stream) => plain[stream].write(chunk)),
  }).then((ran) => {
    clearTimeout(patience);
    const { end, stderr } = ran;
    if (end.kind === "exited") heard.take(() => decoder?.end?.({ code: end.code, stderr: excerptText(stderr) }));
    plain?.stderr.end();
    plain?.stdout.end();
    events.close();
    return ran;
  });
  try {
    yield* events;
  } finally {
    stop.abort();
    await running;
  }
  const { usage, session, isSessionUnknown } = heard;
  const ran = await running;
  const wasWaiting = !request.signal.aborted && ["cancelled", "timed-out"].includes(ran.end.kind);
  const result = heard.stoppedFor ?? ((wasWaiting && heard.retrying) || settle(codec, ran, heard.result));
  return { outcome: { ...result, usage, session }, isSessionUnknown };
}

function processOptions(codec: Codec, request: TurnRequest): Omit<ProcessOptions, "args"> {
  const inherited = Object.entries(process.env).filter(([name]) => !codec.dropEnv?.includes(name));
  return {
    command: codec.command,
    cwd: request.cwd,
    // Some CLIs trust an inherited PWD over their real working folder.
    env: { ...Object.fromEntries(inherited), PWD: request.cwd, ...request.env, ...codec.env?.(request) },
    input: request.prompt,
    sandbox: request.sandbox,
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
