// Each does what `{ ...state, ...changes }` does, for the steps that a long log repeats. V8 spreads an object that came
// from a spread one field at a time, which for these was most of the cost of a fold.
import type { Spend } from "./spend.ts";
import type { Attempt, RunState, TaskState } from "./state.ts";

/** So that a field which is added to a state and not here is a type error. */
type Whole<State> = Record<keyof State, unknown>;

export function runWith(run: RunState, changes: Partial<RunState>): RunState {
  const copy = {
    planning: run.planning,
    merge: run.merge,
    folder: run.folder,
    overwritten: run.overwritten,
    modeChanges: run.modeChanges,
    runId: run.runId,
    goal: run.goal,
    project: run.project,
    ancestry: run.ancestry,
    precedent: run.precedent,
    settings: run.settings,
    status: run.status,
    stop: run.stop,
    tasks: run.tasks,
    notes: run.notes,
    notesRead: run.notesRead,
    board: run.board,
    away: run.away,
    spend: run.spend,
    standings: run.standings,
    cast: run.cast,
    createdAt: run.createdAt,
    updatedAt: run.updatedAt,
    elapsedMs: run.elapsedMs,
  } satisfies Whole<RunState>;
  return Object.assign(copy, changes);
}

export function taskWith(task: TaskState, changes: Partial<TaskState>): TaskState {
  const copy = {
    id: task.id,
    dependsOn: task.dependsOn,
    contract: task.contract,
    generate: task.generate,
    scope: task.scope,
    executor: task.executor,
    child: task.child,
    parent: task.parent,
    mail: task.mail,
    machine: task.machine,
    notesShown: task.notesShown,
    origin: task.origin,
    resumedOn: task.resumedOn,
    base: task.base,
    round: task.round,
    winner: task.winner,
    hint: task.hint,
    phase: task.phase,
    drafting: task.drafting,
    seal: task.seal,
    baseline: task.baseline,
    iterations: task.iterations,
    tree: task.tree,
    attempt: task.attempt,
    streak: task.streak,
    trial: task.trial,
    session: task.session,
    ballot: task.ballot,
    probes: task.probes,
    waived: task.waived,
    amending: task.amending,
    flaky: task.flaky,
    summary: task.summary,
    exchanges: task.exchanges,
    openCalls: task.openCalls,
    unjudged: task.unjudged,
  } satisfies Whole<TaskState>;
  return Object.assign(copy, changes);
}

export function attemptWith(attempt: Attempt, changes: Partial<Attempt>): Attempt {
  const copy = {
    iteration: attempt.iteration,
    turn: attempt.turn,
    tree: attempt.tree,
    idle: attempt.idle,
    ladder: attempt.ladder,
    reviews: attempt.reviews,
    waived: attempt.waived,
    ruling: attempt.ruling,
    rechecks: attempt.rechecks,
    script: attempt.script,
    batch: attempt.batch,
    earlierFork: attempt.earlierFork,
  } satisfies Whole<Attempt>;
  return Object.assign(copy, changes);
}

export function spendWith(spend: Spend, changes: Partial<Spend>): Spend {
  const copy = {
    tokens: spend.tokens,
    usd: spend.usd,
    calls: spend.calls,
    unknownCalls: spend.unknownCalls,
    unpricedCalls: spend.unpricedCalls,
    tokensByKind: spend.tokensByKind,
    tokensByRole: spend.tokensByRole,
    tokensByTask: spend.tokensByTask,
  } satisfies Whole<Spend>;
  return Object.assign(copy, changes);
}
