import { checksOf, subjectOf } from "../schema/contract.ts";
import type { ObjectId } from "../schema/ids.ts";
import { ADJUDICATION, CRITIQUE, type Stage } from "../schema/stages.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import { chooseAgent, isRoleBroken } from "./agent-health.ts";
import { emptyBallot } from "./ballot.ts";
import type { Decision } from "./commands.ts";
import { nextStage } from "./keys.ts";
import type { RunState, TaskState } from "./state.ts";
import { stoppingRung } from "./stuck.ts";

const FAILED_TREES = 3;

/** The stage that can take a vote now, and the tree that it is about. */
export function openStage(task: TaskState): { stage: Stage; tree: ObjectId } | undefined {
  const { phase, attempt, drafting } = task;
  if (phase === "criticising")
    return drafting.tree === undefined ? undefined : { stage: CRITIQUE, tree: drafting.tree };
  const stage =
    phase === "reviewing" ? nextStage(task) : phase === "deciding" && !attempt?.ruling ? ADJUDICATION : undefined;
  return stage && attempt && { stage, tree: attempt.tree };
}

/** Asks every seat that has not answered, all at once, unless the missing votes can no longer be had. */
export function askPanel(run: RunState, task: TaskState): Decision | undefined {
  const open = openStage(task);
  if (!open) return undefined;
  const { stage, tree } = open;
  const { role, name: gate } = stage;
  const silent = (task.ballot ?? emptyBallot(stage.seats)).flatMap(({ answer, failures }, seat) =>
    answer ? [] : [{ seat, failures }],
  );
  const rejected = silent.map(({ failures }) => failures.at(-1)).find((review) => review?.status === "unauthorized");
  if (rejected)
    return { type: "stop", reason: { code: "auth", role, detail: rejected.detail, remedy: rejected.remedy } };

  const asked = silent
    .filter(({ failures }) => !isRoleBroken(run, role, failures))
    .map(({ seat }) => ({ seat, ...chooseAgent(run, role, seat) }));
  const failures = silent[0]?.failures ?? [];
  const review = failures.at(-1);
  if (asked.length === 0 && review)
    return { type: "stop", reason: { code: "reviewer-error", gate, times: failures.length, review } };
  const notBefore = Math.max(0, ...asked.map((choice) => choice.notBefore));
  return { type: "review", tree, gate, role, seats: asked.map(({ seat, agent }) => ({ seat, agent })), notBefore };
}

/** Whether the run is about to stop in a way that the bar may be to blame for. */
export function isBarInDoubt(task: TaskState, reason: StopReason): boolean {
  if (reason.code === "blocked") return true;
  if (!["repeated-failure", "oscillation", "max-iterations", "no-diff"].includes(reason.code)) return false;
  const last = stoppingRung(task.attempt);
  if (last?.status !== "fail") return false;
  const alike = task.streak.attempts.filter((attempt) => stoppingRung(attempt)?.command === last.command);
  return (
    alike.length >= FAILED_TREES && new Set(alike.map(({ tree }) => tree)).size > 1 && isAuthored(task, last.command)
  );
}

/** A person's own command becomes an authored check once it runs files that the contract brought. */
function isAuthored({ contract, drafting, generate }: TaskState, subject: string): boolean {
  if (contract.files && checksOf(contract, "command").some(({ run }) => run === subject)) return true;
  return generate === true && !drafting.seed.checks.some((check) => subjectOf(check) === subject);
}
