import { Role, Usage } from "@twokey/core";
import * as z from "zod";

export const TRANSCRIPT_VERSION = 1;
export const TRANSCRIPT_SUFFIX = ".events.jsonl";

const at = z.number();

/** What an agent did during a call. `omitted` stands where events were dropped to keep the file small. */
export const SessionEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message"), at, text: z.string() }),
  z.object({ type: z.literal("tool"), at, name: z.string(), detail: z.string(), isDenied: z.literal(true).optional() }),
  z.object({ type: z.literal("usage"), at, usage: Usage }),
  z.object({ type: z.literal("model"), at, name: z.string() }),
  z.object({ type: z.literal("omitted"), at, count: z.int() }),
]);
export type SessionEvent = z.infer<typeof SessionEvent>;

/** The first line and the last are short, so that a listing reads only the two ends of a file. */
export const TranscriptLine = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("started"),
    at,
    task: z.string(),
    role: Role,
    seat: z.int().optional(),
    iteration: z.int().optional(),
    gate: z.string().optional(),
    harness: z.string(),
    model: z.string().optional(),
  }),
  z.object({ type: z.literal("prompt"), text: z.string() }),
  SessionEvent,
  z.object({ type: z.literal("reply"), text: z.string() }),
  z.object({
    type: z.literal("ended"),
    at,
    status: z.enum(["completed", "crashed", "timed-out", "unauthorized", "limited", "cancelled"]),
    detail: z.string().optional(),
    model: z.string().optional(),
    usage: Usage.optional(),
  }),
]);
export type TranscriptLine = z.infer<typeof TranscriptLine>;
export type LineOf<Type extends TranscriptLine["type"]> = Extract<TranscriptLine, { type: Type }>;

const Versioned = z.object({ v: z.literal(TRANSCRIPT_VERSION) });

/** The lines that can be read. One that is torn, or of another version, is left out. */
export function parseTranscript(text: string): TranscriptLine[] {
  return text.split("\n").flatMap((line) => {
    try {
      const json: unknown = JSON.parse(line);
      Versioned.parse(json);
      return TranscriptLine.parse(json);
    } catch {
      return [];
    }
  });
}
