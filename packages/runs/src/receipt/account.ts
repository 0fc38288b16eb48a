import type { AgentSpec, RungResult, RunState, TaskState } from "@twokey/core";
import {
  amendmentsOf,
  type Caveat,
  caveatsOf,
  chainOf,
  coverageOf,
  describeCaveat,
  evidenceFor,
  isSelfReviewed,
  iterationsOf,
  openStage,
  type Review,
  spendOf,
} from "@twokey/core/internal";
import { readLog } from "../log/read-log.ts";

/** A run's state, and what its log says beyond that. */
export interface History {
  state: RunState;
  voters: ReadonlyMap<Review, Player & { role: string }>;
  /** The reason given for a waiver, by the finding's description. */
  reasons: ReadonlyMap<string, string | undefined>;
}

/** An agent's command, arguments and address are the user's own affair. */
type Player = Pick<AgentSpec, "harness" | "model">;

export function readHistory(logPath: string): History {
  const voters = new Map<Review, Player & { role: string }>();
  const reasons = new Map<string, string | undefined>();
  const { state } = readLog(logPath, (event, before) => {
    if (event.type === "finding.waived") reasons.set(event.finding.description, event.reason);
    if (event.type !== "review.finished") return;
    const task = before.tasks.find(({ id }) => id === event.task);
    const role = (task && openStage(task)?.stage.role) ?? "approver";
    const spec = chainOf(before.settings, role)[event.agent ?? 0];
    if (spec) voters.set(event.review, { role, harness: spec.harness, model: event.model ?? spec.model });
  });
  return { state, voters, reasons };
}

/** How a task came to be DONE, for the readers of its receipt. */
export function accountOf(history: History, task: TaskState) {
  const { state } = history;
  const { ancestry, cast } = state;
  const { sandbox } = state.settings;
  const { baseline, attempt, probes, contract } = task;
  return {
    startedAt: new Date(state.createdAt).toISOString(),
    finishedAt: new Date(state.updatedAt).toISOString(),
    iterations: state.tasks.reduce((sum, one) => sum + iterationsOf(one), 0),
    plan: state.planning?.planHash && {
      planHash: state.planning.planHash,
      tasks: state.tasks
        .filter(({ child }) => child)
        .map((one) => ({
          id: one.id,
          contractHash: one.seal?.contractHash,
          ...one.scope,
          tree: one.attempt?.tree,
          ladder: one.attempt?.ladder?.rungs.map(evidenceOf),
          reviews: reviewsOf(history, one),
          caveats: sharedCaveats(state, one).map(describeCaveat),
        })),
    },
    ancestry: ancestry && {
      runId: ancestry.runId,
      contractHash: ancestry.contractHash,
      firstRunId: ancestry.firstRunId,
    },
    baseline: baseline?.rungs.map(evidenceOf) ?? [],
    ladder: attempt?.ladder?.rungs.map(evidenceOf) ?? [],
    flags: attempt?.ladder?.findings ?? [],
    amendments: amendmentsOf(state),
    evidence: evidenceFor(state, task),
    probes: [...probes],
    criteria: coverageOf(contract),
    agents: Object.fromEntries(
      Object.entries(cast).map(([role, specs]) => [role, specs.map(({ harness, model }) => ({ harness, model }))]),
    ),
    reviews: reviewsOf(history, task),
    spend: spendOf(state),
    sandbox: sandbox && { kind: sandbox.kind, net: sandbox.net ?? "default", wholeRun: !sandbox.isLate },
    weaknesses: weaknessesOf(history, task),
  };
}

function reviewsOf({ voters }: History, { attempt }: TaskState) {
  return (attempt?.reviews ?? []).map(({ gate, seats, votes }) => ({
    gate,
    seats,
    votes: votes.map((vote) => ({ ...voters.get(vote), verdict: vote.verdict, findings: vote.findings })),
  }));
}

/** No output and no failing test's name: either could give away a secret. */
function evidenceOf({ kind, command, against, status, durationMs, fault, tests, sha256, value, mutant }: RungResult) {
  const counts = tests && { ...tests, failing: undefined, passedAtSeal: undefined, failedAtSeal: undefined };
  return { kind, command, against, status, durationMs, fault: fault?.code, tests: counts, sha256, value, mutant };
}

function weaknessesOf({ state, reasons }: History, task: TaskState) {
  const { unprotect } = task.contract;
  const caveats = sharedCaveats(state, task).map((caveat) => ({
    ...caveat,
    ...(caveat.code === "finding-waived" && { reason: reasons.get(caveat.finding.description) }),
    message: describeCaveat(caveat),
  }));
  const sameModel = { code: "same-model", message: "A model that did some of the work also reviewed it." };
  const unprotected = { code: "unprotected", message: `The contract lifts protection from ${unprotect.join(", ")}.` };
  return [...caveats, ...(isSelfReviewed(state) ? [sameModel] : []), ...(unprotect.length > 0 ? [unprotected] : [])];
}

/** What a worker was denied names files and commands of the user's machine, so it stays there. */
function sharedCaveats(state: RunState, task: TaskState): Caveat[] {
  return caveatsOf(state, task).filter(({ code }) => code !== "permission-denied");
}
