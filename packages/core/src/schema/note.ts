import * as z from "zod";
import { UsageError } from "../input/usage-error.ts";
import { TaskId } from "./ids.ts";

/** No task's id can be either of these. */
export const OPERATOR = "@operator";
export const EVERYONE = "@everyone";

/** What an agent has posted. `to` is as it was written, and `addressee` is whom that was found to mean. */
export const Note = z.object({
  kind: z.enum(["fact", "request", "question", "blocker"]),
  to: z.string().optional(),
  addressee: z.union([TaskId, z.enum([OPERATOR, EVERYONE])]),
  text: z.string().min(1),
  blocking: z.boolean(),
});
export type Note = z.infer<typeof Note>;

/** What a turn left in its outbox. `faults` say why the rest was not taken. */
export const Mail = z.object({ notes: z.array(Note), faults: z.array(z.string()) });
export type Mail = z.infer<typeof Mail>;

/** A note on the run's board. */
export interface Posted extends Note {
  /** Its place on the board, from 1. */
  number: number;
  from: TaskId;
  /** Present for a reviewer's finding, which acceptance has passed on. */
  gate?: string;
  isOpen: boolean;
  /** Whether its writer waits until it is closed. */
  holds?: "always" | "if-red";
  /** The operator's. */
  answer?: string;
}

/** Where a task stands with the board. */
export interface Correspondence {
  /** How many notes there were when its latest turn started, and when the latest that counted did. */
  shown: number;
  read: number;
  /** Why it must have another turn, even with both keys. An answer from the operator lifts the limit on iterations. */
  owes?: "turn" | "answered";
  /** Why notes of its last turn were not taken, and whether that has happened to it before. */
  faults?: readonly string[];
  hasErred?: boolean;
}

/** Whether its addressee has to act on it. */
export function isWork({ kind, blocking, addressee }: Note): boolean {
  return addressee !== EVERYONE && (kind !== "fact" || blocking);
}

const LONGEST_NOTE = 100_000;

/** An operator's note goes into every later prompt. */
export function requireShortNote(text = ""): void {
  if (text.length > LONGEST_NOTE)
    throw new UsageError(
      `the note has ${text.length} characters, and the limit is ${LONGEST_NOTE}; put it in a file, and name that`,
    );
}
