import type { EventOf, RungResult, TaskId } from "@twokey/core";
import { MAIN_TASK, mainOf } from "@twokey/core/internal";
import { patchBetween, Store } from "@twokey/workspace";
import { findRun, isLive, type RunQuery, stateFolder, storeFolder } from "@twokey/workspace/internal";
import { diffRun } from "./change/diff.ts";
import { LogDamage } from "./log/line.ts";
import { type RunHistory, readRunHistory } from "./record/history.ts";
import { summarise } from "./result/result.ts";
import { secretsOf } from "./secrets.ts";
import { sessionsOf } from "./sessions/sessions.ts";

const VERSION = 1;

/** A turn, and what was made of the tree that it left. A plan's acceptance judges a tree that no turn of its own left. */
interface ExportedTurn {
  task: TaskId;
  iteration: number;
  candidate: number | null;
  turn: EventOf<"turn.finished">["turn"] | null;
  from: string;
  tree: string;
  checks: ReturnType<typeof checkOf>[];
  reviews: (EventOf<"review.finished">["review"] & { gate: string })[];
}

export type Trajectory = Awaited<ReturnType<typeof exportRun>>;

/** One run, labelled with its verified outcome. It holds no held-out test. Rejects if the run cannot be read whole. */
export async function exportRun({ id, cwd }: RunQuery, place: { home?: string } = {}) {
  const location = findRun(stateFolder(place.home), cwd, id);
  const { runId, projectFolder } = location;
  const { state, entries } = await readRunHistory(location).catch((error: unknown) => {
    throw error instanceof LogDamage ? new Error(`its log is damaged at line ${error.line}: ${error.message}`) : error;
  });
  const steps = turnsIn(entries);
  const summary = summarise(location, state, { isLive: isLive(location) });
  const store = new Store(storeFolder(projectFolder));
  const turns = [];
  for (const { from, ...step } of steps) {
    const patch = from === step.tree ? "" : await patchBetween(store, { from, to: step.tree }, { binary: false });
    turns.push({ ...step, diff: patch.toString() });
  }
  const sessions = sessionsOf({ id: runId, cwd }, place);
  const main = mainOf(state);
  const trajectory = {
    version: VERSION,
    runId,
    startedAt: summary.startedAt,
    goal: state.goal,
    outcome: { status: summary.status, verified: summary.status === "DONE", reason: summary.reason?.code ?? null },
    contractHash: summary.contractHash,
    contract: main ? { ...main.contract, holdout: undefined } : null,
    heldOutFiles: main?.contract.holdout?.files.length ?? 0,
    tasks: state.tasks.map(({ id: task, dependsOn, contract }, at) => ({
      id: task,
      status: summary.tasks[at]?.status,
      dependsOn,
      ...(task !== MAIN_TASK && { contract: { ...contract, holdout: undefined } }),
    })),
    spend: summary.spend,
    turns,
    diff: (await diffRun({ id: runId, cwd, binary: false }, place)).patch.toString(),
    sessions: sessions.calls.flatMap((call) => sessions.read(call.id) ?? []),
  };
  const { redact } = await secretsOf(state, store);
  const masked: typeof trajectory = JSON.parse(JSON.stringify(trajectory), (_, value) =>
    typeof value === "string" ? redact(value) : value,
  );
  return masked;
}

function turnsIn(entries: RunHistory["entries"]): ExportedTurn[] {
  const steps: ExportedTurn[] = [];
  for (const { event, before: task } of entries) {
    if (event.type !== "turn.finished" && event.type !== "ladder.finished" && event.type !== "review.finished")
      continue;
    const { task: id, tree } = event;
    const candidate = ("candidate" in event && event.candidate) || null;
    const iterations = task?.iterations ?? 0;
    const blank = { task: id, candidate, tree, checks: [], reviews: [] };
    if (event.type === "turn.finished") {
      const from = task?.round?.candidates.find(({ number }) => number === candidate)?.tree ?? task?.tree ?? tree;
      steps.push({ ...blank, iteration: iterations + 1, turn: event.turn, from });
      continue;
    }
    const fits = (one: ExportedTurn) =>
      one.task === id && one.tree === tree && [null, candidate ?? task?.winner].includes(one.candidate);
    const step: ExportedTurn = steps.findLast(fits) ?? { ...blank, iteration: iterations, turn: null, from: tree };
    if (!steps.includes(step)) steps.push(step);
    if (event.type === "ladder.finished") step.checks = event.ladder.rungs.map(checkOf);
    else step.reviews.push({ gate: event.gate, ...event.review });
  }
  return steps;
}

function checkOf({ kind, command, against, status, durationMs, fault, tests, output, value }: RungResult) {
  const verdict = { kind, against, status, durationMs };
  return kind === "holdout" ? verdict : { ...verdict, command, fault, tests, output, value };
}
