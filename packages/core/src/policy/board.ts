import type { TaskEvent } from "../schema/events.ts";
import { MAIN_TASK, type TaskId } from "../schema/ids.ts";
import { EVERYONE, isWork, type Mail, type Note, OPERATOR, type Posted } from "../schema/note.ts";
import type { Decision } from "../state/commands.ts";
import { hasBothKeys } from "../state/keys.ts";
import { isScripted } from "../state/script.ts";
import { NO_STREAK, type RunState, type TaskState } from "../state/state.ts";

// A note is open until its addressee has dealt with it: a task by landing after it has read it, acceptance by taking a
// turn, and the operator by answering. Its writer cannot close it.

/** Keeps the board in step with an event that has happened to a task. */
export function afterMail(run: RunState, event: TaskEvent, before: TaskState): RunState {
  const task = run.tasks.find(({ id }) => id === before.id);
  if (!task) return run;
  const { mail } = task;
  const opensTurn = event.type === "round.started" || (event.type === "turn.started" && !task.round);
  if (opensTurn)
    return run.board.length === mail.shown
      ? run
      : withTask(run, { ...task, mail: { ...mail, shown: run.board.length } });
  if (task.iterations <= before.iterations) return run;

  const winner = before.round?.candidates.find(({ number }) => number === task.winner);
  const written = event.type === "turn.finished" ? event.mail : winner?.mail;
  if (run.board.length === 0 && !written && !mail.owes) return run;
  const board = closeFor(run.board, task.id, mail.shown, (note) => !task.child || !isWork(note));
  return post(
    { ...run, board },
    { ...task, mail: { shown: mail.shown, read: mail.shown, hasErred: mail.hasErred } },
    written,
  );
}

/** The board once a task has landed. */
export function afterLandingOf(board: readonly Posted[], { id, mail }: TaskState): readonly Posted[] {
  return closeFor(board, id, mail.read, () => true);
}

/** Closes the operator's notes, or the one with this number. Each writer that waited gets a turn with the answer. */
export function withAnswer(run: RunState, answer: string, number?: number): RunState {
  const asked = run.board.filter(
    (note) => note.isOpen && note.addressee === OPERATOR && (number ?? note.number) === note.number,
  );
  if (asked.length === 0) return run;
  const hasWaited = ({ id }: TaskState) => asked.some(({ from, holds }) => from === id && holds);
  return {
    ...run,
    board: run.board.map((note) => (asked.includes(note) ? { ...note, isOpen: false, answer } : note)),
    tasks: run.tasks.map((task) =>
      hasWaited(task)
        ? {
            ...task,
            streak: NO_STREAK,
            mail: { ...task.mail, owes: "answered" },
            child: task.child && { ...task.child, failure: undefined },
          }
        : task,
    ),
  };
}

/** What a task's own open notes ask of it, between two turns. */
export function decideMail({ board, settings, merge }: RunState, task: TaskState): Decision | undefined {
  const holding = holdingNotes(board, task.id);
  // A script cannot wait for an answer, so acceptance does in its place.
  const isAccepting = !task.child && (merge?.phase ?? "accepting") === "accepting";
  const question = (isAccepting ? board.filter(({ isOpen, blocking }) => isOpen && blocking) : holding).find(
    ({ addressee }) => addressee === OPERATOR,
  );
  if (question && !settings.autonomous) return { type: "ask", note: question.number };
  if (question) return { type: "stop", reason: { code: "blocked", quote: question.text, note: question.number } };
  return holding.some(({ holds }) => holds === "always" || !hasBothKeys(task)) ? { type: "pause" } : undefined;
}

export function holdingNotes(board: readonly Posted[], from: TaskId): Posted[] {
  return board.filter((note) => note.isOpen && note.holds && note.from === from);
}

/** The tasks that have a note to act on. */
export function tasksWithWork(board: readonly Posted[]): Set<string> {
  return new Set(board.filter((note) => note.isOpen && isWork(note)).map(({ addressee }) => addressee));
}

export function posted(board: readonly Posted[], from: TaskId, note: Note & Pick<Posted, "gate" | "holds">): Posted[] {
  return [...board, { ...note, number: board.length + 1, from, isOpen: note.addressee !== EVERYONE }];
}

function post(run: RunState, task: TaskState, { notes, faults }: Mail = { notes: [], faults: [] }): RunState {
  let { board } = run;
  for (const note of notes) {
    const isSame = (other: Posted) =>
      other.from === task.id &&
      other.addressee === note.addressee &&
      other.text === note.text &&
      other.blocking === note.blocking;
    // A request may have to be made again. A fact need not, and an answer stands.
    if (board.some((other) => isSame(other) && (other.isOpen || other.answer !== undefined || !isWork(other))))
      continue;
    board = posted(board, task.id, { ...note, holds: holdsOf({ ...run, board }, task, note) });
  }
  const waits = holdingNotes(board, task.id).some(({ holds }) => holds === "always");
  // A writer gets one turn to put a malformed note right, if it has one to spare.
  const isSentBack =
    faults.length > 0 && !task.mail.hasErred && !isScripted(task) && task.iterations < run.settings.maxIterations;
  const mail = { ...task.mail, ...(faults.length > 0 && { faults, hasErred: true }) };
  if (isScripted(task) || (!waits && !isSentBack)) return withTask({ ...run, board }, { ...task, mail });
  // Work that is bound to go on is not judged yet.
  return withTask(
    { ...run, board },
    { ...task, phase: "deciding", ballot: undefined, mail: { ...mail, owes: "turn" } },
  );
}

/** A task never waits for one that is waiting for it. Its note still holds back DONE. */
function holdsOf(run: RunState, task: TaskState, { kind, blocking, addressee }: Note): Posted["holds"] {
  const { id, child } = task;
  if (!blocking || addressee === EVERYONE || isScripted(task)) return undefined;
  if (addressee === OPERATOR) return "always";
  if (!child || kind === "fact" || addressee === MAIN_TASK || leadsTo(run, addressee, id)) return undefined;
  return kind === "request" ? "if-red" : "always";
}

function leadsTo({ tasks, board }: RunState, from: TaskId, to: TaskId): boolean {
  const dependencies = new Map(tasks.map(({ id, dependsOn }) => [id, dependsOn]));
  const reached = new Set([from]);
  for (const id of reached) {
    for (const next of dependencies.get(id) ?? []) reached.add(next);
    for (const { addressee } of holdingNotes(board, id)) reached.add(addressee);
  }
  return reached.has(to);
}

function closeFor(
  board: readonly Posted[],
  id: TaskId,
  read: number,
  isDealtWith: (note: Posted) => boolean,
): readonly Posted[] {
  const closes = (note: Posted) => note.isOpen && note.addressee === id && note.number <= read && isDealtWith(note);
  return board.some(closes) ? board.map((note) => (closes(note) ? { ...note, isOpen: false } : note)) : board;
}

function withTask(run: RunState, task: TaskState): RunState {
  return { ...run, tasks: run.tasks.map((one) => (one.id === task.id ? task : one)) };
}
