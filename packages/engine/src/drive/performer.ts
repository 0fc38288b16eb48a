import type { Command, RunEvent } from "@twokey/core";
import type { RunContext } from "./context.ts";

export type Untimed<Event = RunEvent> = Event extends RunEvent ? Omit<Event, "at"> : never;

/** Carries out one kind of command and returns what happened. There is no policy in one: that is the reducer's. */
export type Performer<Type extends Command["type"]> = (
  run: RunContext,
  command: Extract<Command, { type: Type }>,
  signal: AbortSignal,
) => Promise<Untimed>;

export function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("the reducer asked for a step before the one that it needs");
  return value;
}
