import type { RunState, TaskId } from "@twokey/core";
import { EVERYONE, isWork, OPERATOR, type Posted, taskStatus } from "@twokey/core/internal";

// The board, the summary, an inbox and the ledger hold nothing of their own. Each is a way to read the log.

const INBOX_SIZE = 8000;
const SUMMARY_SIZE = 4000;

/** A note on one line, so that its text cannot pass for another note. */
export function describeNote({ number, kind, from, gate, addressee, text, blocking, isOpen, answer }: Posted): string {
  const flat = (words: string) => words.replace(/\s+/g, " ");
  const state = isOpen ? (blocking ? "open, blocking" : "open") : "closed";
  const what = gate === undefined ? `${kind} from ${from}` : `finding of the gate ${gate}`;
  const head = `N${number}, ${what} to ${addressee.replace("@", "")}${addressee === EVERYONE ? "" : ` (${state})`}`;
  return `${head}: ${flat(text)}${answer === undefined ? "" : ` The operator answered: ${flat(answer)}`}`;
}

/** The notes to a task, and its own that others have to deal with. */
export function inboxOf({ board }: RunState, task: TaskId): string[] {
  return trimmed(
    board.filter((note) => note.addressee === task || (note.from === task && !note.gate && isWork(note))),
    INBOX_SIZE,
    (note) => note.isOpen && isWork(note),
  );
}

/** What every task is told: facts for everyone, the operator's answers, and what blocks the run. */
export function summaryOf({ board }: RunState, reader?: TaskId): string[] {
  const isShared = (note: Posted) =>
    note.addressee === EVERYONE ||
    (note.isOpen && note.blocking) ||
    (note.addressee === OPERATOR && note.answer !== undefined);
  const isInInbox = (note: Posted) => note.addressee === reader || (note.from === reader && !note.gate && isWork(note));
  return trimmed(
    board.filter((note) => isShared(note) && !isInInbox(note)),
    SUMMARY_SIZE,
    (note) => note.isOpen && note.blocking,
  );
}

/** For a reviewer: what a task was asked to do beyond its goal or, at acceptance, all that the tasks have said. */
export function notesToReview({ board, tasks }: RunState, task: TaskId): string[] {
  const { child, mail } = tasks.find(({ id }) => id === task) ?? {};
  const isAsked = (note: Posted) => note.addressee === task && isWork(note) && note.number <= (mail?.read ?? 0);
  const notes = board.filter((note) => !child || isAsked(note) || (note.from === task && note.answer !== undefined));
  return trimmed(notes, INBOX_SIZE, (note) => note.blocking && (note.isOpen || note.addressee === task));
}

/** Each task, and the open notes that it has to act on or waits for. */
export function ledgerOf(run: RunState): { id: TaskId; status: string; owes: number[]; awaits: number[] }[] {
  const open = run.board.filter((note) => note.isOpen && isWork(note));
  return run.tasks.map((task) => ({
    id: task.id,
    status: taskStatus(run, task, false),
    owes: open.filter(({ addressee }) => addressee === task.id).map(({ number }) => number),
    awaits: open.filter(({ from, holds }) => from === task.id && holds).map(({ number }) => number),
  }));
}

/** Notes that are dealt with go first, and the older before the newer. One that must stay does, whatever the size. */
function trimmed(notes: readonly Posted[], size: number, mustStay: (note: Posted) => boolean): string[] {
  const kept = new Set(notes.filter(mustStay));
  let room = size - [...kept].reduce((sum, note) => sum + describeNote(note).length, 0);
  const worth = ({ isOpen, answer }: Posted) => Number(isOpen || answer !== undefined);
  for (const note of notes
    .filter((one) => !kept.has(one))
    .toSorted((a, b) => worth(b) - worth(a) || b.number - a.number)) {
    const { length } = describeNote(note);
    if (length <= room || note.answer !== undefined) kept.add(note);
    if (kept.has(note)) room -= length;
  }
  const lines = notes.filter((note) => kept.has(note)).map(describeNote);
  return kept.size < notes.length
    ? [...lines, `${notes.length - kept.size} more are left out for size. None of them blocks.`]
    : lines;
}
