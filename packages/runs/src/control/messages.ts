import fs from "node:fs";
import path from "node:path";
import {
  type ApprovalPreview,
  type CommandsPreview,
  MOST_CANDIDATES,
  type PlanPreview,
  type Posted,
  type SealPreview,
} from "@twokey/core/internal";
import { controlFolder, type RunLocation } from "@twokey/workspace/internal";
import * as z from "zod";

// Only the process that drives a run writes its log. Any other leaves a request in the run's `control` folder, and the
// driver leaves the reply beside it. Nothing there outlives the driver, and none of it is a record.

/** What a live run is waiting for a person to say. `text` is the contract or plan as a file, if it can be edited. */
export type Question = { id: string } & (
  | { kind: "contract"; preview: SealPreview; text: string }
  | { kind: "plan"; preview: PlanPreview; text?: string }
  | { kind: "note"; note: Posted }
  | { kind: "amendments"; preview: ApprovalPreview }
  | { kind: "commands"; preview: CommandsPreview }
);

/** `approve` and `reject` are for a Seal, amendments and commands. `feedback` and `edit`, whose text is the whole file, are for a Seal. */
export const Response = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["approve", "reject"]) }),
  z.object({
    kind: z.enum(["feedback", "edit", "answer"]),
    text: z.string().refine((text) => text.trim() !== "", "it is empty"),
  }),
]);
export type Response = z.infer<typeof Response>;

export const Request = z.discriminatedUnion("type", [
  z.object({ type: z.literal("stop") }),
  z.object({
    type: z.literal("note"),
    text: z.string(),
    candidates: z.int().min(1).max(MOST_CANDIDATES).optional(),
    isAdvice: z.literal(true).optional(),
  }),
  z.object({ type: z.literal("respond"), question: z.string(), response: Response }),
]);
export type Request = z.infer<typeof Request>;

export const Reply = z.object({ error: z.string().optional() });

export function questionFile(location: RunLocation): string {
  return path.join(controlFolder(location), "question.json");
}

/** A reader never sees half of it. */
export function leave(file: string, value: unknown): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(`${file}.new`, JSON.stringify(value));
  fs.renameSync(`${file}.new`, file);
}

export function readLeft(file: string): unknown {
  try {
    return JSON.parse(fs.readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}
