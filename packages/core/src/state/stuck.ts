import type { AgentFailure, Role } from "../schema/agent.ts";
import { checksOf } from "../schema/contract.ts";
import { firstNotGreen, type RungFault, type RungResult } from "../schema/evidence.ts";
import type { Plan } from "../schema/plan.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import { isRoleBroken } from "./agent-health.ts";
import { vetoOf } from "./keys.ts";
import type { Attempt, RunState, Streak, TaskState } from "./state.ts";

const LADDER_ERRORS = 2;
const REPEATS = 3;
const PERIODS = [2, 3, 4];
const NEVER_JUDGED: readonly RungFault["code"][] = [
  "holdout-not-run",
  "stops-at-failure",
  "watch-mode",
  "needs-secrets",
];

/** Why another worker turn would be wasted, judged only from what twokey itself observed. */
export function detectStuck(run: RunState, streak: Streak): StopReason | undefined {
  const { attempts } = streak;
  return (
    brokenAgent(run, "worker", streak.failedTurns) ??
    blocked(attempts) ??
    unevaluable(attempts) ??
    noDiff(attempts) ??
    oscillation(attempts) ??
    repeatedFailure(attempts)
  );
}

/** What keeps work from starting at all. Any other failure of the baseline is simply red. */
export function baselineFault({ baseline, contract, scope, child }: TaskState, plan?: Plan): StopReason | undefined {
  const makers = child ? [{ ...scope, job: contract.job }] : (plan?.tasks ?? []);
  const promised = () => [
    ...checksOf(contract, "artifact").map(({ path }) => path),
    ...makers.flatMap(({ delivers = [], job }) => [...delivers, ...(job?.outputs ?? []).map(({ path }) => path)]),
    ...(plan?.wave ? makers.flatMap(({ owns = [] }) => owns) : []),
  ];
  const isToBeMade = (program: string) =>
    promised().some((path) => `${program.replace(/^\.\//, "")}/`.startsWith(`${path}/`));
  for (const { kind, command, fault } of baseline?.rungs ?? []) {
    if (fault && kind === "setup") return { code: "setup-failed", command, fault };
    if ((fault?.code === "cannot-start" && !isToBeMade(fault.program)) || (fault && NEVER_JUDGED.includes(fault.code)))
      return { code: "unevaluable", command, fault };
  }
  return undefined;
}

/** The reason to give for an attempt whose ladder could not be judged. */
export function ladderError(attempt: Attempt | undefined): StopReason | undefined {
  const rung = stoppingRung(attempt);
  return rung?.status === "error" && rung.fault
    ? { code: "unevaluable", command: rung.command, fault: rung.fault }
    : undefined;
}

export function stoppingRung(attempt: Attempt | undefined): RungResult | undefined {
  return attempt?.ladder && firstNotGreen(attempt.ladder);
}

export function brokenAgent(run: RunState, role: Role, failures: readonly AgentFailure[]): StopReason | undefined {
  const failure = failures.at(-1);
  if (failure?.status === "unauthorized") return { code: "auth", role, detail: failure.detail, remedy: failure.remedy };
  const isBroken = failure && isRoleBroken(run, role, failures);
  return isBroken
    ? { code: "harness-crash", ...(role !== "worker" && { role }), times: failures.length, failure }
    : undefined;
}

function blocked(attempts: readonly Attempt[]): StopReason | undefined {
  const turn = attempts.at(-1)?.turn;
  return turn?.status === "blocked" ? { code: "blocked", quote: turn.reason } : undefined;
}

/** A timeout may be an endless loop that the worker can fix, so it gets one more turn. No other error does. */
function unevaluable(attempts: readonly Attempt[]): StopReason | undefined {
  const recent = attempts.slice(-LADDER_ERRORS);
  const repeated = recent.length === LADDER_ERRORS && recent.every(ladderError);
  return repeated || stoppingRung(recent.at(-1))?.fault?.code !== "timeout" ? ladderError(recent.at(-1)) : undefined;
}

/** Each gate's veto excuses one idle turn on a tree. Its wording is not looked at: models rephrase every time. */
function noDiff(attempts: readonly Attempt[]): StopReason | undefined {
  const last = attempts.at(-1);
  if (!last?.idle || ladderError(last)) return undefined;
  const gate = vetoOf(last)?.gate;
  const sinceChange = attempts.slice(attempts.findLastIndex(({ idle }) => !idle) + 1);
  const excused = gate !== undefined && sinceChange.filter((attempt) => vetoOf(attempt)?.gate === gate).length === 1;
  return excused ? undefined : { code: "no-diff", iteration: last.iteration };
}

function oscillation(attempts: readonly Attempt[]): StopReason | undefined {
  const trees = attempts.map(({ tree }) => tree);
  const period = PERIODS.find((length) => {
    const block = trees.slice(-length);
    return new Set(block).size > 1 && trees.slice(-2 * length, -length).join() === block.join();
  });
  return period ? { code: "oscillation", period } : undefined;
}

function repeatedFailure(attempts: readonly Attempt[]): StopReason | undefined {
  const recent = attempts.slice(-REPEATS);
  const rung = stoppingRung(recent.at(-1));
  if (recent.length < REPEATS || rung?.status !== "fail" || !rung.signature) return undefined;
  if (!recent.every((attempt) => stoppingRung(attempt)?.signature === rung.signature)) return undefined;
  // Going back to an earlier tree says more about what is wrong than the repeated output does.
  if (recent[0]?.tree === recent.at(-1)?.tree && recent[0]?.tree !== recent[1]?.tree)
    return { code: "oscillation", period: 2 };
  return { code: "repeated-failure", command: rung.command, times: REPEATS };
}
