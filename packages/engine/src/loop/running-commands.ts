import type { Command, EventOf } from "@twokey/core";
import type { Untimed } from "@twokey/core/internal";
import { LogDamage } from "@twokey/runs/internal";
import type { Coordinator } from "../cluster/coordinator.ts";
import type { RunContext } from "../context/context.ts";
import { perform } from "../steps/perform.ts";

interface RunningCommand {
  command: Command;
  halt: AbortController;
  ended: Promise<void>;
}

/** These write to the user's folder or hold the verdict, and are short. They are never cut off. */
const SEEN_THROUGH: readonly Command["type"][] = ["finish", "pick", "sync", "accept"];

/** The commands that are under way. Each one's event is logged as it ends. */
export class RunningCommands {
  readonly #run: RunContext;
  readonly #steps = new Map<string, RunningCommand>();
  #failure?: { error: unknown };
  #stop?: Untimed<EventOf<"run.stopped">>;
  #wake?: () => void;

  /** With a coordinator, the steps that it takes run elsewhere. */
  coordinator?: Coordinator;

  constructor(run: RunContext) {
    this.#run = run;
  }

  get commands(): Command[] {
    return [...this.#steps.values()].map(({ command }) => command);
  }

  /** The stop that a step has ended in. It is logged last, once the other steps have ended too. */
  get stop(): Untimed<EventOf<"run.stopped">> | undefined {
    return this.#stop;
  }

  has(command: Command): boolean {
    return this.#steps.has(keyOf(command));
  }

  /** Starts these commands, and waits for any step to end. */
  advance(commands: readonly Command[]): Promise<void> {
    for (const command of commands) {
      const halt = new AbortController();
      const others = command.type === "pick" ? this.cancel(command.task) : Promise.resolve();
      const ended = others
        .then(() => this.#perform(command, halt.signal))
        .catch((error: unknown) => {
          this.#failure ??= { error };
        })
        .finally(() => {
          this.#steps.delete(keyOf(command));
          this.#wake?.();
        });
      this.#steps.set(keyOf(command), { command, halt, ended });
    }
    return new Promise((wake) => {
      this.#wake = wake;
    });
  }

  /** Has `advance` return although no step has ended, since the state has changed. */
  wake(): void {
    this.#wake?.();
  }

  /** Ends one task's steps, or all of them, and waits until they have. */
  async cancel(task?: string): Promise<void> {
    const steps = [...this.#steps.values()].filter(({ command }) => task === undefined || command.task === task);
    for (const { command, halt } of steps) if (!SEEN_THROUGH.includes(command.type)) halt.abort();
    await Promise.all(steps.map(({ ended }) => ended));
  }

  /** Throws the first error that a step has met. */
  rethrow(): void {
    if (this.#failure) throw this.#failure.error;
  }

  async #perform(command: Command, signal: AbortSignal): Promise<void> {
    const run = this.#run;
    const began = performance.now();
    run.report({ type: "command", command, state: run.state });
    try {
      const { coordinator } = this;
      const event = await (coordinator?.takes(command)
        ? coordinator.perform(command, signal)
        : perform(run, command, signal));
      if (event.type === "run.stopped") this.#stop ??= event;
      else run.record({ ...event, at: Date.now() });
    } catch (error) {
      // A step that was cut short leaves no event, and the next round records why.
      const isCutShort = signal.aborted || (run.signal.aborted && error === run.signal.reason);
      if (!isCutShort || error instanceof LogDamage) throw error;
    } finally {
      const ms = Math.round(performance.now() - began);
      run.diagnostics.info({ command: command.type, task: command.task, ms }, "a step ended");
      run.report({ type: "command-ended", command });
    }
  }
}

/** A task does one thing at a time. Only its candidates work side by side, and a pick ends all of that. */
function keyOf(command: Command): string {
  if (command.type === "work" && command.candidate) return `${command.task}#${command.candidate}`;
  return command.type === "pick" ? `${command.task}#` : command.task;
}
