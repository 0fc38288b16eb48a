import { type Excerpt, ExcerptCollector, type Keep } from "./excerpt.ts";
import { LineSplitter } from "./lines.ts";
import { LogFile } from "./log-file.ts";

export type StreamName = "stdout" | "stderr";

export interface CaptureOptions {
  /** A file for both streams in arrival order, cut in the middle beyond 8 MiB. */
  logPath?: string;
  /** Sees every line, whatever `keep` omits. What it throws is ignored. */
  onLine?: (line: string, stream: StreamName) => void;
  /** Sees the output as it comes, and must keep no reference to `chunk`. What it throws is ignored. */
  onChunk?: (chunk: Buffer, stream: StreamName) => void;
  /** The rest of a longer line is dropped. Default: 64 KiB. */
  maxLineBytes?: number;
  /** Bytes of each stream to return. Default: 8 KiB from each end. */
  keep?: Keep;
}

export interface Capture {
  /** Keeps no reference to `chunk`. */
  write(stream: StreamName, chunk: Buffer): void;
  finish(): Record<StreamName, Excerpt>;
}

const KIB = 1024;

/** Feeds a process's output to the excerpts, the log and the line listener, in constant memory. */
export function captureOutput(options: CaptureOptions): Capture {
  const log = options.logPath === undefined ? undefined : new LogFile(options.logPath);
  const streams = { stdout: sinksFor("stdout", options), stderr: sinksFor("stderr", options) };
  return {
    write(stream, chunk) {
      log?.write(chunk);
      streams[stream].ends.write(chunk);
      streams[stream].lines?.write(chunk);
      shielded(options.onChunk, chunk, stream);
    },
    finish() {
      log?.close();
      streams.stdout.lines?.end();
      streams.stderr.lines?.end();
      return { stdout: streams.stdout.ends.excerpt(), stderr: streams.stderr.ends.excerpt() };
    },
  };
}

function sinksFor(stream: StreamName, options: CaptureOptions): { ends: ExcerptCollector; lines?: LineSplitter } {
  const { onLine, maxLineBytes = 64 * KIB, keep = { head: 8 * KIB, tail: 8 * KIB } } = options;
  const ends = new ExcerptCollector(keep);
  if (!onLine) return { ends };
  const lines = new LineSplitter(maxLineBytes, (line) => shielded(onLine, line, stream));
  return { ends, lines };
}

function shielded<Part>(
  listener: ((part: Part, stream: StreamName) => void) | undefined,
  part: Part,
  stream: StreamName,
): void {
  try {
    listener?.(part, stream);
  } catch {
    // Thrown from a stream's callback, this would take down the supervisor.
  }
}
