import { Tail } from "./tail.ts";
import { trimBrokenEnd, trimBrokenStart } from "./utf8.ts";

/** The two ends of a stream. When nothing is omitted, `head + tail` is all of it. */
export interface Excerpt {
  head: string;
  tail: string;
  omittedBytes: number;
}

/** How many bytes to keep from each end. */
export interface Keep {
  head: number;
  tail: number;
}

/** The excerpt as one text, with a line in place of whatever was cut. */
export function excerptText({ head, tail, omittedBytes }: Excerpt): string {
  return head + cutNotice(omittedBytes) + tail;
}

export function cutNotice(omittedBytes: number): string {
  return omittedBytes === 0 ? "" : `\n[... ${omittedBytes} ${omittedBytes === 1 ? "byte" : "bytes"} cut ...]\n`;
}

export class ExcerptCollector {
  readonly #head: Buffer;
  readonly #tail: Tail;
  #total = 0;

  constructor(keep: Keep) {
    this.#head = Buffer.allocUnsafe(keep.head);
    this.#tail = new Tail(keep.tail);
  }

  write(chunk: Buffer): void {
    const taken = this.#total < this.#head.length ? chunk.copy(this.#head, this.#total) : 0;
    this.#tail.write(chunk.subarray(taken));
    this.#total += chunk.length;
  }

  excerpt(): Excerpt {
    const start = this.#head.subarray(0, this.#total);
    const head = trimBrokenEnd(start);
    const tail =
      this.#tail.droppedBytes === 0
        ? Buffer.concat([start.subarray(head.length), ...this.#tail.parts()])
        : trimBrokenStart(Buffer.concat(this.#tail.parts()));
    return { head: head.toString(), tail: tail.toString(), omittedBytes: this.#total - head.length - tail.length };
  }
}
