import type { Command, StopReason, TaskId } from "@twokey/core";

export interface Halt {
  reason: StopReason;
  task?: TaskId;
}

/** What `drive` drives: one run, or a graph of tasks that each have a run. */
export interface Driven {
  /** Aborts on an interrupt. */
  readonly signal: AbortSignal;
  isOver(): boolean;
  /** All that is owed now, with what is under way. */
  commands(): Command[];
  /** A reason to stop that comes from outside the state. */
  haltFor(owed: readonly Command[]): Halt | undefined;
  /** Called before `commands` are started. It returns true if it has changed the state instead. */
  decide?(commands: readonly Command[]): boolean;
  /** Resolves once the command's outcome is in the state, or else with the stop that it ended in. */
  perform(command: Command, signal: AbortSignal): Promise<Halt | undefined>;
  /** Called as time passes. It returns true if something else may be owed now. */
  tick(): boolean;
}

/** What a step's signal aborts with when all stops, so that a step which is a run can log why. */
export class Halted extends Error {
  override readonly name = "AbortError";
  readonly reason: StopReason;

  constructor(reason: StopReason) {
    super(`stopped: ${reason.code}`);
    this.reason = reason;
  }
}
