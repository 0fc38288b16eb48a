import type { Command, RunState, StopReason, TaskId } from "@twokey/core";
import { type Budgets, isLanding, MAIN_TASK, type OpenTask, required, schedule } from "@twokey/core/internal";
import { drive } from "./drive.ts";
import type { Driven, Halt } from "./driven.ts";
import { SharedBudget } from "./shared-budget.ts";

/** A task that has a Seal and a verdict of its own, and so is a run. */
export interface RunTask {
  id: TaskId;
  dependsOn: readonly TaskId[];
  /** Starts or resumes its run, and resolves with the reason if that stops short of DONE. */
  run(slot: Slot): Promise<StopReason | undefined>;
}

/** What a task is given while it runs. */
export interface Slot {
  /** Aborts when the graph stops. */
  signal: AbortSignal;
  /** It must be told each state of the run, for the scheduler to go by. */
  onState(state: RunState): void;
  budgetLeft: SharedBudget["left"];
}

interface Limits {
  slots: number;
  budgets?: Budgets;
  signal?: AbortSignal;
}

/** Drives a queue's items, or a lane's waves, as a plan's tasks are driven. Their logs are the only record. */
export function driveGraph(tasks: readonly RunTask[], limits: Limits): Promise<Halt | undefined> {
  return drive(new DrivenGraph(tasks, limits));
}

class DrivenGraph implements Driven {
  readonly signal: AbortSignal;
  readonly #open: Map<TaskId, RunTask & OpenTask>;
  readonly #slots: number;
  readonly #budget: SharedBudget;

  constructor(tasks: readonly RunTask[], { slots, budgets = {}, signal = new AbortController().signal }: Limits) {
    this.signal = signal;
    this.#open = new Map(tasks.map((task) => [task.id, { ...task, isRunning: false, canLand: false }]));
    this.#slots = slots;
    this.#budget = new SharedBudget(budgets);
  }

  isOver(): boolean {
    return this.#open.size === 0;
  }

  /** A task's run takes its own steps and lands itself, so all that is left to do is to start and to stop. */
  commands(): Command[] {
    const { start, stop } = schedule({
      open: [...this.#open.values()],
      slots: this.#slots,
      spent: this.#budget.exhausted(),
    });
    return stop ? [{ type: "stop", task: MAIN_TASK, ...stop }] : start.map((task) => ({ type: "start", task }));
  }

  haltFor(): Halt | undefined {
    return this.signal.aborted ? { reason: { code: "interrupted" } } : undefined;
  }

  async perform({ task: id }: Command, signal: AbortSignal): Promise<undefined> {
    const task = required(this.#open.get(id));
    task.isRunning = true;
    task.failure = await task.run({
      signal,
      onState: (state) => {
        this.#budget.note(state);
        task.canLand = isLanding(state);
      },
      budgetLeft: (before) => this.#budget.left(before),
    });
    task.isRunning = false;
    if (!task.failure) this.#open.delete(id);
  }

  /** The runs spend between the ends of steps. */
  tick(): boolean {
    return true;
  }
}
