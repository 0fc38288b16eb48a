import { type Command, commandsFor, type StopReason, type TaskId } from "@twokey/core";
import { exhaustedBudget, MAIN_TASK } from "@twokey/core/internal";
import { LogDamage } from "@twokey/runs/internal";
import { Coordinator } from "../cluster/coordinator.ts";
import type { RunContext } from "../context/context.ts";
import { decisionOf } from "../steps/perform.ts";
import { applyMerged } from "../steps/plan-folder.ts";
import { RunningCommands } from "./running-commands.ts";

const CLOCK_TICK_MS = 200;
/** So a crash gives back at most a hundredth of a time budget. */
const TICKS_PER_BUDGET = 100;
const SHORTEST_TICK_MS = 1000;

interface Halt {
  reason: StopReason;
  task?: TaskId;
}

/**
 * Performs what the reducer asks for until it asks for nothing. Never throws. It returns a reason only when the
 * run had to stop and the log could not take that event.
 */
export async function drive(run: RunContext): Promise<StopReason | undefined> {
  const steps = new RunningCommands(run);
  const clock = setInterval(() => {
    if (takeRequests(run)) steps.wake();
    if (haltReason(run, steps.commands)) void steps.cancel();
    else keepTime(run);
  }, CLOCK_TICK_MS);
  const interrupt = () => void steps.cancel();
  run.signal.addEventListener("abort", interrupt);
  try {
    const halt = (await joinCluster(run, steps)) ?? (await performAll(run, steps));
    await steps.cancel();
    steps.rethrow();
    if (halt) await stop(run, halt);
  } catch (error) {
    await steps.cancel();
    return await stopOnError(run, error);
  } finally {
    clearInterval(clock);
    await steps.coordinator
      ?.close()
      .catch((err: unknown) => run.diagnostics.warn({ err }, "refs were left in the remote"));
    run.signal.removeEventListener("abort", interrupt);
    await run.ports.checkouts
      .release()
      .catch((err: unknown) => run.diagnostics.warn({ err }, "a checkout was not released"));
  }
  return undefined;
}

async function joinCluster(run: RunContext, steps: RunningCommands): Promise<Halt | undefined> {
  const { cluster } = run.state.settings;
  try {
    steps.coordinator = cluster && (await Coordinator.open(run, cluster));
    return undefined;
  } catch (error) {
    return { reason: { code: "cluster-failed", detail: error instanceof Error ? error.message : String(error) } };
  }
}

/** Returns when the run is done, or must stop. */
async function performAll(run: RunContext, steps: RunningCommands): Promise<Halt | undefined> {
  for (;;) {
    steps.rethrow();
    if (steps.stop) return steps.stop;
    const commands = commandsFor(run.state).filter((command) => !steps.has(command));
    const verdict = commands.find((command) => command.type === "stop");
    if (verdict) return verdict;
    const owed = [...steps.commands, ...commands];
    if (owed.length === 0 && run.state.status !== "running") return undefined;
    const reason = haltReason(run, owed);
    if (reason) return { reason, task: run.state.merge?.phase === "running" ? undefined : owed[0]?.task };
    if (owed.length === 0) throw new Error("the run is not over, and nothing is owed to it");

    run.ports.checkouts.closeIdle();
    // A decision changes what else is owed, so nothing is started on the strength of the state before it.
    const decision = commands.map(decisionOf).find(Boolean);
    if (decision) run.record({ ...decision, at: Date.now() });
    else await steps.advance(commands);
  }
}

/** A run in the user's folder gives them what has landed, however it ends. */
async function stop(run: RunContext, { reason, task }: Halt): Promise<void> {
  const { merge, inFolder } = run.state;
  if (inFolder && merge?.phase === "running" && merge.tree !== merge.folder && reason.code !== "collision") {
    await applyMerged(run).catch((err: unknown) => run.diagnostics.error({ err }, "the merged tree was not applied"));
  }
  run.record({ type: "run.stopped", at: Date.now(), task, reason });
}

function takeRequests(run: RunContext): boolean {
  try {
    return run.control.poll();
  } catch (err) {
    run.diagnostics.warn({ err }, "the control folder could not be read");
    return false;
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
function haltReason({ signal, state }: RunContext, owed: readonly Command[]): StopReason | undefined {
  // It takes no time and no spend, and it holds the verdict.
  if (owed.some(({ type, task }) => type === "finish" && task === MAIN_TASK)) return undefined;
  if (signal.aborted) return { code: "interrupted" };
  // Nothing at all is owed to a script that was cut short.
  const awaitsPerson = owed.every(({ type }) => ["seal", "seal-plan", "ask", "ask-approval"].includes(type));
  if (owed.length > 0 && awaitsPerson) return undefined;
  const reason = exhaustedBudget({ ...state, elapsedMs: state.elapsedMs + Date.now() - state.updatedAt });
  return reason?.code === "budget" && reason.of === "time" ? reason : undefined;
}

async function stopOnError(run: RunContext, error: unknown): Promise<StopReason | undefined> {
  run.diagnostics.error({ err: error }, "the run cannot go on");
  if (error instanceof LogDamage)
    return {
      code: "log-damaged",
      line: error.line,
      detail: error.message,
      checkouts: run.ports.checkouts.keepCheckouts(),
    };
  const reason: StopReason = { code: "internal-error", detail: error instanceof Error ? error.message : String(error) };
  return stop(run, { reason }).then(
    () => undefined,
    () => {
      run.ports.checkouts.keepCheckouts();
      return reason;
    },
  );
}
