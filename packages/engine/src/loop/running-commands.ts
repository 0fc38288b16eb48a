import type { Command, TaskId } from "@twokey/core";
import type { Driven, Halt, Halted } from "./driven.ts";

interface RunningCommand {
  command: Command;
  halt: AbortController;
  ended: Promise<void>;
}

/** These write to the user's folder or hold the verdict, and are short. They are never cut off. */
const SEEN_THROUGH: readonly Command["type"][] = ["finish", "pick", "sync", "accept"];

/** The commands that are under way. */
export class RunningCommands {
  readonly #driven: Driven;
  readonly #steps = new Map<string, RunningCommand>();
  #failure?: { error: unknown };
  #stop?: Halt;
  #wake?: () => void;

  constructor(driven: Driven) {
    this.#driven = driven;
  }

  get commands(): Command[] {
    return [...this.#steps.values()].map(({ command }) => command);
  }

  /** The stop that a step has ended in. It is logged last, once the other steps have ended too. */
  get stop(): Halt | undefined {
    return this.#stop;
  }

  has(command: Command): boolean {
    return this.#steps.has(keyOf(command));
  }

  /** Starts these commands, and waits for any step to end. */
  advance(commands: readonly Command[]): Promise<void> {
    for (const command of commands) {
      const halt = new AbortController();
      const others = command.type === "pick" ? this.cancel({ task: command.task }) : Promise.resolve();
      const ended = others
        .then(() => this.#driven.perform(command, halt.signal))
        .then((stop) => {
          this.#stop ??= stop;
        })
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
  async cancel({ task, why }: { task?: TaskId; why?: Halted } = {}): Promise<void> {
    const steps = [...this.#steps.values()].filter(({ command }) => task === undefined || command.task === task);
    for (const { command, halt } of steps) if (!SEEN_THROUGH.includes(command.type)) halt.abort(why);
    await Promise.all(steps.map(({ ended }) => ended));
  }

  /** Throws the first error that a step has met. */
  rethrow(): void {
    if (this.#failure) throw this.#failure.error;
  }
}

/** A task does one thing at a time. Only its candidates work side by side, and a pick ends all of that. */
function keyOf(command: Command): string {
  if (command.type === "work" && command.candidate) return `${command.task}#${command.candidate}`;
  return command.type === "pick" ? `${command.task}#` : command.task;
}
