import type { TaskId, Usage } from "@twokey/core";
import { awayOf, exhaustedBudget, spendOf } from "@twokey/core/internal";
import type { RunContext } from "../context/context.ts";
import { Beat } from "./protocol.ts";

/** Logs where a step is and what it has used, with what its lost attempts had used. */
export class RemoteMeter {
  readonly #run: RunContext;
  readonly #step: { task: TaskId; candidate?: number };
  readonly #spent = new AbortController();
  readonly #lost = new Map<number, Usage>();
  #last?: Beat;

  constructor(run: RunContext, step: { task: TaskId; candidate?: number }) {
    this.#run = run;
    this.#step = step;
  }

  /** Aborts when a budget is used up. */
  get signal(): AbortSignal {
    return this.#spent.signal;
  }

  read(given: unknown): void {
    const [run, last, beat] = [this.#run, this.#last, Beat.safeParse(given).data];
    if (!beat) return;
    const { task, candidate } = this.#step;
    const { machine, attempt, calls, doing } = beat;
    this.#last = beat;
    for (const { seat = 0, usage } of last && last.attempt !== attempt ? last.calls : [])
      this.#lost.set(seat, this.total(seat, usage) ?? usage);
    if (awayOf(run.state, task, candidate)?.machine !== machine)
      run.record({ type: "step.placed", at: Date.now(), task, candidate, machine });
    if (doing && doing !== last?.doing)
      run.report({
        type: "agent",
        task,
        seat: candidate,
        role: "worker",
        event: { type: "tool", name: doing, detail: "" },
      });
    if (JSON.stringify(calls) === JSON.stringify(last?.calls)) return;
    for (const { role, seat, usage } of calls)
      run.record({ type: "call.metered", at: Date.now(), task, role, seat, usage: this.total(seat, usage) ?? usage });
    if (exhaustedBudget({ ...run.state, spend: spendOf(run.state) })) this.#spent.abort();
  }

  /** What the latest beat had for a seat. */
  latest(seat = 0): Usage | undefined {
    return this.total(seat, this.#last?.calls.find((call) => (call.seat ?? 0) === seat)?.usage);
  }

  total(seat: number | undefined, usage: Usage | undefined): Usage | undefined {
    const lost = this.#lost.get(seat ?? 0);
    if (!lost || !usage) return lost ?? usage;
    const isPriced = lost.costUsd !== undefined || usage.costUsd !== undefined;
    return {
      input: lost.input + usage.input,
      output: lost.output + usage.output,
      cacheRead: lost.cacheRead + usage.cacheRead,
      cacheWrite: lost.cacheWrite + usage.cacheWrite,
      costUsd: isPriced ? (lost.costUsd ?? 0) + (usage.costUsd ?? 0) : undefined,
    };
  }
}
