import { apply, type Role, type TaskId, type Usage } from "@twokey/core";
import { exhaustedBudget, spendOf } from "@twokey/core/internal";
import type { RunContext } from "../context/context.ts";

/** Each reading in the log costs a flush to disk, so those that come in a burst are logged as one. */
const LOG_DELAY_MS = 500;

/** Watches what one call uses. It logs that as it goes, and signals when the call must end. */
export class Meter {
  readonly #run: RunContext;
  readonly #call: { task: TaskId; role: Role; seat?: number };
  readonly #halt = new AbortController();
  #unlogged?: Usage;
  #timer?: NodeJS.Timeout;

  constructor(run: RunContext, call: { task: TaskId; role: Role; seat?: number }) {
    this.#run = run;
    this.#call = call;
  }

  get signal(): AbortSignal {
    return this.#halt.signal;
  }

  read(usage: Usage): void {
    // As the state will be once this reading is logged, with what the other calls under way have used.
    const state = apply(this.#run.state, { type: "call.metered", at: this.#run.state.updatedAt, ...this.#call, usage });
    if (exhaustedBudget({ ...state, spend: spendOf(state) })) this.#halt.abort();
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
