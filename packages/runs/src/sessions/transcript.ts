import fs from "node:fs";
import type { AgentEvent, TurnOutcome } from "@twokey/harness-kit";
import { type LineOf, TRANSCRIPT_SUFFIX, TRANSCRIPT_VERSION, type TranscriptLine } from "./format.ts";

const KIB = 1024;
const HEAD_BYTES = 768 * KIB;
const TAIL_BYTES = 256 * KIB;
/** In characters. */
const LONGEST = { promptOrReply: 256 * KIB, event: 8 * KIB, other: 1000 };

/**
 * Writes one call's transcript beside its raw log. The first events are written as they come, and the last when the
 * call ends. Nothing depends on a transcript, so a failed write is dropped.
 */
export class Transcript {
  readonly #file: string;
  readonly #redact: (text: string) => string;
  readonly #tail: Buffer[] = [];
  #headBytes = 0;
  #tailBytes = 0;
  #omitted?: LineOf<"omitted">;

  constructor(rawLog: string, redact: (text: string) => string) {
    this.#file = rawLog.replace(/\.log$/, TRANSCRIPT_SUFFIX);
    this.#redact = redact;
  }

  start(call: Omit<LineOf<"started">, "type" | "at">, prompt: string): void {
    this.#append(
      this.#encode({ type: "started", at: Date.now(), ...call }, LONGEST.other),
      this.#encode({ type: "prompt", text: prompt }, LONGEST.promptOrReply),
    );
  }

  add(event: AgentEvent): void {
    const line = this.#encode({ ...event, at: Date.now() }, LONGEST.event);
    if (this.#headBytes < HEAD_BYTES) {
      this.#headBytes += line.length;
      this.#append(line);
      return;
    }
    this.#tail.push(line);
    this.#tailBytes += line.length;
    while (this.#tailBytes > TAIL_BYTES) {
      this.#tailBytes -= this.#tail.shift()?.length ?? 0;
      this.#omitted ??= { type: "omitted", at: Date.now(), count: 0 };
      this.#omitted.count += 1;
    }
  }

  end(outcome: TurnOutcome & { model?: string }): void {
    const { status, usage, model } = outcome;
    const detail = "detail" in outcome ? outcome.detail : undefined;
    this.#append(
      ...(this.#omitted ? [this.#encode(this.#omitted, LONGEST.other)] : []),
      Buffer.concat(this.#tail.splice(0)),
      ...(status === "completed" ? [this.#encode({ type: "reply", text: outcome.reply }, LONGEST.promptOrReply)] : []),
      this.#encode({ type: "ended", at: Date.now(), status, detail, model, usage }, LONGEST.other),
    );
  }

  discard(): void {
    fs.rmSync(this.#file, { force: true });
  }

  #encode(line: TranscriptLine, longest: number): Buffer {
    // Redacted first: a cut could leave half of a secret, which nothing would recognise.
    const tidy = (key: string, value: unknown) =>
      typeof value === "string" && key !== "task" ? bothEnds(this.#redact(value), longest) : value;
    return Buffer.from(`${JSON.stringify({ v: TRANSCRIPT_VERSION, ...line }, tidy)}\n`);
  }

  #append(...lines: Buffer[]): void {
    try {
      fs.appendFileSync(this.#file, Buffer.concat(lines));
    } catch {
      // See above.
    }
  }
}

function bothEnds(text: string, longest: number): string {
  if (text.length <= longest) return text;
  return `${text.slice(0, longest / 2)}\n[${text.length - longest} characters left out]\n${text.slice(-longest / 2)}`;
}
