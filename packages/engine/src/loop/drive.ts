import { type Driven, type Halt, Halted } from "./driven.ts";
import { RunningCommands } from "./running-commands.ts";

const CLOCK_TICK_MS = 200;

/** The loop. It performs what is owed until all is over or must stop, and leaves no step running, even if it throws. */
export async function drive(driven: Driven): Promise<Halt | undefined> {
  const steps = new RunningCommands(driven);
  const clock = setInterval(() => {
    if (driven.tick()) steps.wake();
    if (driven.haltFor(steps.commands)) void steps.cancel();
  }, CLOCK_TICK_MS);
  const interrupt = () => void steps.cancel();
  driven.signal.addEventListener("abort", interrupt);
  try {
    const halt = await performAll(driven, steps);
    await steps.cancel({ why: halt && new Halted(halt.reason) });
    steps.rethrow();
    return halt;
  } finally {
    await steps.cancel();
    clearInterval(clock);
    driven.signal.removeEventListener("abort", interrupt);
  }
}

async function performAll(driven: Driven, steps: RunningCommands): Promise<Halt | undefined> {
  for (;;) {
    steps.rethrow();
    if (steps.stop) return steps.stop;
    const commands = driven.commands().filter((command) => !steps.has(command));
    const verdict = commands.find((command) => command.type === "stop");
    if (verdict) return verdict;
    const owed = [...steps.commands, ...commands];
    if (owed.length === 0 && driven.isOver()) return undefined;
    const halt = driven.haltFor(owed);
    if (halt) return halt;
    if (owed.length === 0) throw new Error("the run is not over, and nothing is owed to it");
    if (!driven.decide?.(commands)) await steps.advance(commands);
  }
}
