import { randomBytes } from "node:crypto";

/** Marks text as data inside a prompt. The nonce is new each time, so the text cannot close its own fence. */
export class Fence {
  readonly nonce: string;

  constructor(nonce = randomBytes(8).toString("hex")) {
    this.nonce = nonce;
  }

  around(label: string, text: string): string {
    return `<<<${this.nonce} ${label}\n${text.replace(/\n$/, "")}\n${this.nonce}>>>`;
  }

  /** A reply without whatever it echoes of the fenced text. */
  strip(reply: string): string {
    const [first, last] = [reply.indexOf(`<<<${this.nonce}`), reply.lastIndexOf(`${this.nonce}>>>`)];
    if (first === -1 && last === -1) return reply;
    return reply.slice(0, Math.max(first, 0)) + (last > first ? reply.slice(last) : "");
  }
}
