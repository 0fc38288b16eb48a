import { trimBrokenEnd } from "./utf8.ts";

const NEWLINE = 0x0a;
const GROWTH = 4;

// Decoding many lines at once is several times faster than one by one, but each line is then a slice that keeps
// its whole batch alive. Small batches get the speed without the weight.
const BATCH_BYTES = 1024;

/** Turns chunks into lines, without their LF or CRLF. The part of a line beyond `maxBytes` is dropped. */
export class LineSplitter {
  readonly #maxBytes: number;
  readonly #onLine: (line: string) => void;
  #pending = Buffer.alloc(0);
  #pendingBytes = 0;

  constructor(maxBytes: number, onLine: (line: string) => void) {
    this.#maxBytes = maxBytes;
    this.#onLine = onLine;
  }

  write(chunk: Buffer): void {
    let start = 0;
    while (start < chunk.length) {
      start = this.#takeShortLines(chunk, start) ?? this.#takeOneLine(chunk, start);
    }
  }

  /** Hands out a last line that has no newline. */
  end(): void {
    if (this.#pendingBytes > 0) this.#emitPending();
  }

  #takeShortLines(chunk: Buffer, start: number): number | undefined {
    if (this.#pendingBytes > 0) return undefined;
    const end = chunk.lastIndexOf(NEWLINE, start + Math.min(BATCH_BYTES, this.#maxBytes));
    if (end < start) return undefined;
    for (const line of chunk.toString("utf8", start, end).split("\n")) this.#emit(line);
    return end + 1;
  }

  #takeOneLine(chunk: Buffer, start: number): number {
    const newline = chunk.indexOf(NEWLINE, start);
    const end = newline === -1 ? chunk.length : newline;
    this.#reserve(Math.min(this.#maxBytes, this.#pendingBytes + end - start));
    this.#pendingBytes += chunk.copy(this.#pending, this.#pendingBytes, start, end);
    if (newline !== -1) this.#emitPending();
    return end + 1;
  }

  #reserve(bytes: number): void {
    if (bytes <= this.#pending.length) return;
    const larger = Buffer.allocUnsafe(Math.min(this.#maxBytes, bytes * GROWTH));
    this.#pending.copy(larger, 0, 0, this.#pendingBytes);
    this.#pending = larger;
  }

  #emitPending(): void {
    const bytes = this.#pending.subarray(0, this.#pendingBytes);
    this.#pendingBytes = 0;
    this.#emit(trimBrokenEnd(bytes).toString());
  }

  #emit(line: string): void {
    this.#onLine(line.endsWith("\r") ? line.slice(0, -1) : line);
  }
}
