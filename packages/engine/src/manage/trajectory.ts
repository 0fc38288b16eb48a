import { type EventOf, MAIN_TASK, mainOf, type RungResult, type RunState, type TaskId } from "@twokey/core";
import { patchBetween, Store } from "@twokey/workspace";
import { LogDamage } from "../log/line.ts";
import { readLog } from "../log/read-log.ts";
import { summarise } from "../report/result.ts";
import type { RunQuery } from "../runs.ts";
import { secretsOf } from "../secrets.ts";
import { sessionsOf } from "../sessions/sessions.ts";
import { findRun, stateFolder, storeFolder } from "../state/layout.ts";
import { isLive } from "../state/lock.ts";
import { diffRun } from "./diff.ts";

const VERSION = 1;

/** A turn, and what was made of the tree that it left. A plan's acceptance judges a tree that no turn of its own left. */
interface Step {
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
  const { runId, projectFolder, logPath } = location;
  const { state, steps } = readSteps(logPath);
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

function readSteps(logPath: string): { state: RunState; steps: Step[] } {
  const steps: Step[] = [];
  try {
    const { state } = readLog(logPath, (event, before) => {
      if (event.type !== "turn.finished" && event.type !== "ladder.finished" && event.type !== "review.finished")
        return;
      const { task: id, tree } = event;
      const task = before.tasks.find((one) => one.id === id);
      const candidate = ("candidate" in event && event.candidate) || null;
      const iterations = task?.iterations ?? 0;
      const blank = { task: id, candidate, tree, checks: [], reviews: [] };
      if (event.type === "turn.finished") {
        const from = task?.round?.candidates.find(({ number }) => number === candidate)?.tree ?? task?.tree ?? tree;
        steps.push({ ...blank, iteration: iterations + 1, turn: event.turn, from });
        return;
      }
      const fits = (one: Step) =>
        one.task === id && one.tree === tree && [null, candidate ?? task?.winner].includes(one.candidate);
      const step: Step = steps.findLast(fits) ?? { ...blank, iteration: iterations, turn: null, from: tree };
      if (!steps.includes(step)) steps.push(step);
      if (event.type === "ladder.finished") step.checks = event.ladder.rungs.map(checkOf);
      else step.reviews.push({ gate: event.gate, ...event.review });
    });
    return { state, steps };
  } catch (error) {
    throw error instanceof LogDamage ? new Error(`its log is damaged at line ${error.line}: ${error.message}`) : error;
  }
}

function checkOf({ kind, command, against, status, durationMs, fault, tests, output, value }: RungResult) {
  const verdict = { kind, against, status, durationMs };
  return kind === "holdout" ? verdict : { ...verdict, command, fault, tests, output, value };
}
