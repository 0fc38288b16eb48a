import type { RunState, TaskState } from "@twokey/core";
import { EVERYONE, excessOfJson, listOf, type Mail, type Note, OPERATOR } from "@twokey/core/internal";
import * as z from "zod";
import { addresseeOf } from "./address.ts";

const MOST_NOTES = 100;
const MOST_FAULTS = 10;
const LONGEST_TEXT = 4000;

const word = z.string().trim().toLowerCase();
const Written = z.object({
  kind: word.pipe(z.enum(["fact", "request", "question", "blocker"])),
  to: z.string().max(300).nullish(),
  text: z.string().trim().min(1).max(LONGEST_TEXT),
  blocking: z.union([z.boolean(), word.pipe(z.stringbool())]).nullish(),
});

/** The notes in the text of a task's outbox, each with its addressee. It never throws: a bad line is a fault. */
export function readOutbox(text: string, run: RunState, writer: TaskState): Mail | undefined {
  const mail: Mail = { notes: [], faults: [] };
  for (const [index, line] of linesOf(text).entries()) {
    if (line.trim() === "" || (mail.faults.length === MOST_FAULTS && !line.includes('"kind"'))) continue;
    if (mail.notes.length === MOST_NOTES) {
      mail.faults.push(`A turn can post ${MOST_NOTES} notes, so line ${index + 1} and the rest were not read.`);
      break;
    }
    const note = readNote(line, run, writer);
    if (typeof note !== "string") mail.notes.push(note);
    else if (mail.faults.length < MOST_FAULTS)
      mail.faults.push(`Line ${index + 1}, ${line.trim().slice(0, 200)}: ${note}`);
  }
  return mail.notes.length + mail.faults.length > 0 ? mail : undefined;
}

/** A file that is one object or one array as a whole, over any number of lines, is read as meant. */
function linesOf(text: string): string[] {
  const whole = parsed(text);
  return whole === undefined ? text.split("\n") : [whole].flat().map((one) => JSON.stringify(one));
}

function readNote(line: string, run: RunState, writer: TaskState): Note | string {
  const value = parsed(line);
  if (value === undefined) return "it is not JSON.";
  const { data, error } = Written.safeParse(value);
  if (!data) return `${error.issues.map(({ path, message }) => [...path, message].join(": ")).join("; ")}.`;
  const { kind, text } = data;
  const [to, blocking] = [data.to ?? undefined, data.blocking ?? kind !== "fact"];
  const addressee = addresseeOf(run, writer.id, { kind, to });
  // What blocks must not be lost for want of an address, nor left to everyone and so to no one.
  if (addressee === EVERYONE && (blocking || kind !== "fact")) return { kind, to, addressee: OPERATOR, text, blocking };
  if (addressee !== undefined) return { kind, to, addressee, text, blocking };
  const isLastChance = writer.mail.hasErred || writer.iterations + 1 >= run.settings.maxIterations;
  if (blocking && isLastChance) return { kind, to, addressee: OPERATOR, text, blocking };
  return `"to" names no task, capability or path. The tasks are ${listOf(
    run.tasks.map(({ id }) => id),
    30,
  )}; a person is "operator".`;
}

function parsed(text: string): unknown {
  if (excessOfJson(text)) return undefined;
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}
