import { StringDecoder } from "node:string_decoder";

const BYTES_A_SECOND = 64 * 1024;
/** An event holds no more. */
const LONGEST_MESSAGE = 4000;

/**
 * Turns one stream of a program that prints plain text into messages of whole lines. Beyond what a person could read,
 * output is only counted, so that a flood costs next to nothing.
 */
export class PlainOutput {
  readonly #say: (text: string) => void;
  readonly #decoder = new StringDecoder();
  #unfinished = "";
  #second = 0;
  #bytesThisSecond = 0;
  #skipped = 0;

  constructor(say: (text: string) => void) {
    this.#say = say;
  }

  write(chunk: Buffer): void {
    const second = Math.floor(performance.now() / 1000);
    if (second !== this.#second) [this.#second, this.#bytesThisSecond] = [second, 0];
    if (this.#bytesThisSecond >= BYTES_A_SECOND) {
      this.#skipped += chunk.length;
      return;
    }
    this.#bytesThisSecond += chunk.length;
    // Lines are shown whole or not at all: half of a secret would not be recognised.
    const start = this.#skipped > 0 ? chunk.indexOf("\n") + 1 || chunk.length : 0;
    this.#sayWhatWasSkipped(start);
    const lines = (this.#unfinished + this.#decoder.write(chunk.subarray(start))).split("\n");
    this.#unfinished = (lines.pop() ?? "").slice(0, LONGEST_MESSAGE + 1);
    this.#sayLines(lines);
  }

  end(): void {
    this.#sayWhatWasSkipped(0);
    this.#sayLines([this.#unfinished + this.#decoder.end()]);
  }

  #sayWhatWasSkipped(more: number): void {
    if (this.#skipped === 0) return;
    this.#say(`[${this.#skipped + more + Buffer.byteLength(this.#unfinished + this.#decoder.end())} bytes left out]`);
    [this.#skipped, this.#unfinished] = [0, ""];
  }

  #sayLines(lines: readonly string[]): void {
    let message = "";
    const flush = () => message.trim() && this.#say(message.trimEnd());
    for (const line of lines) {
      if (message.length + line.length > LONGEST_MESSAGE) {
        flush();
        message = "";
      }
      message += `${line}\n`;
    }
    flush();
  }
}
