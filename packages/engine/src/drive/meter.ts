import { addCall, exhaustedBudget, type Role, type TaskId, type Usage } from "@twokey/core";
import type { RunContext } from "./context.ts";

/** Each reading in the log costs a flush to disk, so those that come in a burst are logged as one. */
const LOG_DELAY_MS = 500;

/** Watches what one call uses. It logs that as it goes, and signals when the call must end. */
export class Meter {
  readonly #run: RunContext;
  readonly #call: { task: TaskId; role: Role };
  readonly #halt = new AbortController();
  #unlogged?: Usage;
  #timer?: NodeJS.Timeout;

  constructor(run: RunContext, call: { task: TaskId; role: Role }) {
    this.#run = run;
    this.#call = call;
  }

  get signal(): AbortSignal {
    return this.#halt.signal;
  }

  read(usage: Usage): void {
    const { state } = this.#run;
    if (exhaustedBudget({ ...state, spend: addCall(state.spend, { ...this.#call, usage }) })) this.#halt.abort();
    this.#unlogged = usage;
    this.#timer ??= setTimeout(() => this.#log(), LOG_DELAY_MS);
  }

  /** The event that ends the call holds its usage. */
  close(): void {
    clearTimeout(this.#timer);
  }

  #log(): void {
    const usage = this.#unlogged;
    this.#timer = undefined;
    try {
      if (usage) this.#run.record({ type: "call.metered", at: Date.now(), ...this.#call, usage });
    } catch {
      // Nothing more is spent that cannot be logged. The call's last event meets the same fault, and reports it.
      this.#halt.abort();
    }
  }
}
