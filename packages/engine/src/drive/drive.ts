import { type Command, commandsFor, exhaustedBudget, type StopReason } from "@twokey/core";
import { LogDamage } from "../log/line.ts";
import type { RunContext } from "./context.ts";
import { perform } from "./perform.ts";

const CLOCK_TICK_MS = 200;
/** So a crash gives back at most a hundredth of a time budget. */
const TICKS_PER_BUDGET = 100;
const SHORTEST_TICK_MS = 1000;

/**
 * Performs what the reducer asks for until it asks for nothing. Never throws. It returns a reason only when the
 * run had to stop and the log could not take that event.
 */
export async function drive(run: RunContext): Promise<StopReason | undefined> {
  try {
    for (let [command] = commandsFor(run.state); command; [command] = commandsFor(run.state)) {
      await performOrHalt(run, command);
    }
  } catch (error) {
    return stopOnError(run, error);
  }
  // Before Seal a room holds nothing that a resume needs, unless it was handed down.
  const isUnused = !run.state.ancestry && run.state.tasks.every(({ seal }) => !seal);
  if (run.state.status === "done" || isUnused) {
    await run.releaseRoom().catch((err: unknown) => run.diagnostics.warn({ err }, "the clean room was not released"));
  }
  return undefined;
}

async function performOrHalt(run: RunContext, command: Command): Promise<void> {
  // These take no time and no spend, and they hold the verdict.
  const isLast = command.type === "stop" || command.type === "finish";
  const reason = isLast ? undefined : haltReason(run, command);
  if (reason) return run.record({ type: "run.stopped", at: Date.now(), task: command.task, reason });

  const outOfTime = new AbortController();
  const clock = setInterval(
    () => (haltReason(run, command) ? outOfTime.abort() : keepTime(run)),
    CLOCK_TICK_MS,
  ).unref();
  const signal = AbortSignal.any([outOfTime.signal, ...(run.host.signal ? [run.host.signal] : [])]);
  const began = performance.now();
  run.report({ type: "command", command, state: run.state });
  try {
    run.record({ ...(await perform(run, command, signal)), at: Date.now() });
  } catch (error) {
    // A step that was cut short leaves no event, and the next round records why.
    if (!signal.aborted || isLast || error instanceof LogDamage) throw error;
  } finally {
    clearInterval(clock);
    run.diagnostics.info(
      { command: command.type, task: command.task, ms: Math.round(performance.now() - began) },
      "a step ended",
    );
  }
}

/** Under a time budget, logs that time passes. */
function keepTime(run: RunContext): void {
  const { settings, updatedAt, status } = run.state;
  if (settings.budgetTimeMs === undefined || status !== "running") return;
  const interval = Math.max(SHORTEST_TICK_MS, settings.budgetTimeMs / TICKS_PER_BUDGET);
  try {
    if (Date.now() - updatedAt >= interval) run.record({ type: "run.ticked", at: Date.now() });
  } catch {
    // The step's own event meets the same fault, and reports it.
  }
}

/** The two reasons to stop that come from outside the reducer: a signal, and the clock. */
function haltReason({ host, state }: RunContext, command: Command): StopReason | undefined {
  if (host.signal?.aborted) return { code: "interrupted" };
  if (command.type === "seal") return undefined;
  const reason = exhaustedBudget({ ...state, elapsedMs: state.elapsedMs + Date.now() - state.updatedAt });
  return reason?.code === "budget" && reason.of === "time" ? reason : undefined;
}

function stopOnError(run: RunContext, error: unknown): StopReason | undefined {
  run.diagnostics.error({ err: error }, "the run cannot go on");
  if (error instanceof LogDamage) return { code: "log-damaged", line: error.line, detail: error.message };
  const reason: StopReason = { code: "internal-error", detail: error instanceof Error ? error.message : String(error) };
  try {
    run.record({ type: "run.stopped", at: Date.now(), reason });
    return undefined;
  } catch {
    return reason;
  }
}
