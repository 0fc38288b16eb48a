import { type Performer, required } from "../drive/performer.ts";

/** With no one there to answer, the task stops as it would in an autonomous run. */
export const ask: Performer<"ask"> = async (run, { task, note: number }, signal) => {
  const note = required(run.state.board[number - 1]);
  const text = (await run.inTurn(async () => (signal.aborted ? undefined : run.host.ask?.(note, signal))))?.trim();
  signal.throwIfAborted();
  if (text) return { type: "note.answered", note: number, text };
  const reason = { code: "blocked", quote: note.text, note: number } as const;
  return { type: run.task(task).child ? "task.failed" : "run.stopped", task, reason };
};
