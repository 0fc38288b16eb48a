import { owesRerun } from "../policy/arbitration.ts";
import { afterCheck } from "../policy/drafting.ts";
import { DEFAULT_PROBE_POLICY, type Probe } from "../schema/contract.ts";
import type { EventOf } from "../schema/events.ts";
import { ADJUDICATION, CRITIQUE } from "../schema/stages.ts";
import { answersIn, emptyBallot, tally, withVote } from "../state/ballot.ts";
import { nextStage, owesReplay, vetoOf } from "../state/keys.ts";
import { openStage } from "../state/panel.ts";
import type { Attempt, TaskState } from "../state/state.ts";

/** Each one is run again on every green tree. */
const MOST_PROBES = 20;

/** A stage is settled only once every call that was made for it has come back, so that none goes unbilled. */
export function afterVote(task: TaskState, event: EventOf<"review.finished">): TaskState | undefined {
  const { tree, gate, review, seat = 0, pending = 0 } = event;
  const open = openStage(task);
  if (open?.tree !== tree || open.stage.name !== gate) return undefined;
  const { stage } = open;
  const before = task.ballot ?? emptyBallot(stage.seats);
  if (seat >= stage.seats || before[seat]?.answer) return undefined;

  const ballot = withVote(before, seat, review);
  const votes = answersIn(ballot);
  const isOwed = pending > 0 && votes.length < stage.seats;
  const outcome = isOwed ? undefined : tally(stage.seats, votes, stage.role === "critic" ? [] : task.waived);
  if (!outcome) return { ...task, ballot };

  const settled = { ...task, ballot: undefined };
  const findings = votes.flatMap((vote) => vote.findings);
  if (stage === CRITIQUE)
    return afterCheck(settled, outcome === "fail" ? [{ code: "criticised", findings }] : [], "solving");
  const { attempt } = task;
  if (!attempt) return undefined;
  if (stage === ADJUDICATION) return revise(settled, { ...attempt, ruling: { isSound: outcome === "pass", findings } });
  const named = withProbes(
    settled,
    votes.flatMap((vote) => vote.probes ?? []),
  );
  return moveOn(revise(named, { ...attempt, reviews: [...attempt.reviews, { gate, seats: stage.seats, votes }] }));
}

/** Only a finding that stands against the latest tree can be waived. A rung has none, so no rung can be. */
export function afterWaiver(task: TaskState, { finding }: EventOf<"finding.waived">): TaskState | undefined {
  const { attempt } = task;
  const stands = vetoOf(attempt)?.findings.some(
    ({ description, path }) => description === finding.description && path === finding.path,
  );
  if (!attempt || !stands) return undefined;
  const waived = [...task.waived, finding];
  return moveOn(revise({ ...task, waived, ballot: undefined }, { ...attempt, waived }));
}

/** Probes are only ever added. */
export function withProbes(task: TaskState, named: readonly Probe[] = []): TaskState {
  if (named.length === 0 || !(task.contract.probePolicy ?? DEFAULT_PROBE_POLICY).append) return task;
  const byText = new Map(
    [...task.probes, ...named].map((probe) => [
      JSON.stringify([probe.file, probe.before, probe.after, probe.run]),
      probe,
    ]),
  );
  return { ...task, probes: [...byText.values()].slice(0, MOST_PROBES) };
}

/** The phase that a task is in once its latest tree has had its ladder, and perhaps some votes. */
export function moveOn(task: TaskState): TaskState {
  const isClimbedAgain = owesReplay(task) || owesRerun(task);
  return { ...task, phase: isClimbedAgain ? "verifying" : nextStage(task) ? "reviewing" : "deciding" };
}

/** Replaces the latest attempt, in the streak too. */
export function revise(task: TaskState, attempt: Attempt): TaskState {
  const earlier = task.streak.attempts.filter(({ iteration }) => iteration !== attempt.iteration);
  return { ...task, attempt, streak: { attempts: [...earlier, attempt], failedTurns: task.streak.failedTurns } };
}
