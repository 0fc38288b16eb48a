import { type Command, commandsFor, type StopReason } from "@twokey/core";
import { exhaustedBudget, MAIN_TASK } from "@twokey/core/internal";
import { LogDamage } from "@twokey/runs/internal";
import { Coordinator } from "../cluster/coordinator.ts";
import type { RunContext } from "../context/context.ts";
import { decisionOf, perform } from "../steps/perform.ts";
import { applyMerged } from "../steps/plan-folder.ts";
import { drive } from "./drive.ts";
import { type Driven, type Halt, Halted } from "./driven.ts";

/** So a crash gives back at most a hundredth of a time budget. */
const TICKS_PER_BUDGET = 100;
const SHORTEST_TICK_MS = 1000;

/**
 * Performs what the reducer asks for until it asks for nothing. Never throws. It returns a reason only when the
 * run had to stop and the log could not take that event.
 */
export async function driveRun(run: RunContext): Promise<StopReason | undefined> {
  const { coordinator, refusal } = await joinCluster(run);
  try {
    const halt = refusal ?? (await drive(driven(run, coordinator)));
    if (halt) await stop(run, halt);
    return undefined;
  } catch (error) {
    return await stopOnError(run, error);
  } finally {
    await coordinator?.close().catch((err: unknown) => run.diagnostics.warn({ err }, "refs were left in the remote"));
    await run.ports.checkouts
      .release()
      .catch((err: unknown) => run.diagnostics.warn({ err }, "a checkout was not released"));
  }
}

async function joinCluster(run: RunContext): Promise<{ coordinator?: Coordinator; refusal?: Halt }> {
  const { cluster } = run.state.settings;
  try {
    return { coordinator: cluster && (await Coordinator.open(run, cluster)) };
  } catch (error) {
    const detail = error instanceof Error ? error.message : String(error);
    return { refusal: { reason: { code: "cluster-failed", detail } } };
  }
}

/** With a `coordinator`, the steps that it takes run elsewhere. */
function driven(run: RunContext, coordinator: Coordinator | undefined): Driven {
  return {
    signal: run.signal,
    isOver: () => run.state.status !== "running",
    commands: () => commandsFor(run.state),
    haltFor(owed) {
      const reason = haltReason(run, owed);
      return reason && { reason, task: run.state.merge?.phase === "running" ? undefined : owed[0]?.task };
    },
    decide(commands) {
      run.ports.checkouts.closeIdle();
      // A decision changes what else is owed, so nothing is started on the strength of the state before it.
      const decision = commands.map(decisionOf).find(Boolean);
      if (decision) run.record({ ...decision, at: Date.now() });
      return decision !== undefined;
    },
    perform: (command, signal) => performAndLog(run, command, { coordinator, signal }),
    tick() {
      keepTime(run);
      return takeRequests(run);
    },
  };
}

async function performAndLog(
  run: RunContext,
  command: Command,
  { coordinator, signal }: { coordinator?: Coordinator; signal: AbortSignal },
): Promise<Halt | undefined> {
  const began = performance.now();
  run.report({ type: "command", command, state: run.state });
  try {
    const event = await (coordinator?.takes(command)
      ? coordinator.perform(command, signal)
      : perform(run, command, signal));
    if (event.type === "run.stopped") return event;
    run.record({ ...event, at: Date.now() });
  } catch (error) {
    // A step that was cut short leaves no event, and the next round records why.
    const isCutShort = signal.aborted || (run.signal.aborted && error === run.signal.reason);
    if (!isCutShort || error instanceof LogDamage) throw error;
  } finally {
    const ms = Math.round(performance.now() - began);
    run.diagnostics.info({ command: command.type, task: command.task, ms }, "a step ended");
    run.report({ type: "command-ended", command });
  }
  return undefined;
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
  if (signal.aborted) return signal.reason instanceof Halted ? signal.reason.reason : { code: "interrupted" };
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
