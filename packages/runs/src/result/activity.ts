import { type Command, commandsFor, type RunState, type StopReason } from "@twokey/core";
import type { RunLocation } from "@twokey/workspace/internal";
import { type Question, questionFile, readLeft } from "../control/messages.ts";

export interface Activity {
  /** The steps that a live run has under way, each kind once. */
  doing: Command["type"][];
  /** What a person must decide: a live run's Seal or question, or the question that a run stopped on. */
  awaits: Question["kind"] | null;
}

const STOPS_ON: Partial<Record<StopReason["code"], Question["kind"]>> = {
  blocked: "note",
  "needs-approval": "amendments",
};

export function activityOf(location: RunLocation, run: RunState | undefined, isLive: boolean): Activity {
  if (!run || !isLive) return { doing: [], awaits: (run?.stop && STOPS_ON[run.stop.reason.code]) ?? null };
  const question = readLeft(questionFile(location)) as Question | undefined;
  // A turn that has begun is no longer owed, so it is not among the commands.
  const hasTurn = run.tasks.some(({ phase, round }) =>
    [phase, ...(round?.candidates ?? []).map((one) => one.phase)].includes("working"),
  );
  const steps = [...(hasTurn ? (["work"] as const) : []), ...commandsFor(run).map(({ type }) => type)];
  return { doing: [...new Set(steps)], awaits: question?.kind ?? null };
}
