import { required } from "@twokey/core/internal";
import type { Response } from "@twokey/runs/internal";
import type { Performer } from "../context/performer.ts";

/** With no one there to answer, the task stops as it would in an autonomous run. */
export const ask: Performer<"ask"> = async (run, { task, note: number }, signal) => {
  const note = required(run.state.board[number - 1]);
  const put = run.host.ask?.bind(run.host);
  const ways = {
    local: put && ((either: AbortSignal) => put(note, either)),
    read: (response: Response) => ("text" in response ? response.text : undefined),
  };
  const text = (await run.control.ask(async () => ({ kind: "note", note }), ways, signal))?.trim();
  signal.throwIfAborted();
  // The operator's note to the whole run may have answered it meanwhile.
  if (!run.state.board[number - 1]?.isOpen) return { type: "run.ticked" };
  if (text) return { type: "note.answered", note: number, text };
  const reason = { code: "blocked", quote: note.text, note: number } as const;
  return { type: run.task(task).child ? "task.failed" : "run.stopped", task, reason };
};
