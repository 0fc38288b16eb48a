import type { Finding, ObjectId, TaskId } from "@twokey/core";
import {
  type Answer,
  firstNotGreen,
  isGrave,
  isWaived,
  openStage,
  type ReviewMethod,
  reviewStatus,
  type Stage,
  tally,
} from "@twokey/core/internal";
import { type RunHistory, WITHHELD } from "./history.ts";

/** The reviews of one tree of one task. A reply that could not be read makes no round. */
export interface Round {
  number: number;
  task: TaskId;
  tree: ObjectId;
  /** What the task's sealed contract asks for, and what the contract by which the reviewers were briefed did. */
  method: ReviewMethod;
  applied: ReviewMethod;
  stages: { stage: Stage; votes: Answer[] }[];
}

export interface Fate {
  finding: Finding;
  task: TaskId;
  /** Absent for what the ladder flagged. */
  round?: number;
  source: string;
  /** `noted` stands and does not block. `cleared` blocked, and a later review or ladder passed without it. */
  status: "open" | "cleared" | "waived" | "noted";
  outcome: string;
}

export function roundsOf({ entries, state }: RunHistory): Round[] {
  const rounds: Round[] = [];
  const open = new Map<TaskId, Round>();
  for (const { event, before, after } of entries) {
    if (!before) continue;
    if (before.attempt?.iteration !== after?.attempt?.iteration) open.delete(before.id);
    const stage = openStage(before)?.stage;
    if (event.type !== "review.finished" || event.review.status !== "answered" || !stage) continue;
    const { task, tree, review } = event;
    const earlier = open.get(task);
    const last = earlier?.tree === tree ? earlier.stages.at(-1) : undefined;
    const isSamePanel = last?.stage.name === stage.name && before.ballot?.some(({ answer }) => answer);
    // What is said of the bar is a round of its own, and a gate that is asked again begins another.
    const isNextStage =
      last &&
      ![last.stage.role, stage.role].includes("critic") &&
      earlier?.stages.every((held) => held.stage.name !== stage.name);
    const round: Round =
      earlier && (isSamePanel || isNextStage)
        ? earlier
        : {
            number: rounds.length + 1,
            task,
            tree,
            method: state.tasks.find(({ id }) => id === task)?.contract.review ?? "normal",
            applied: before.contract.review ?? "normal",
            stages: [],
          };
    if (round !== earlier) rounds.push(round);
    open.set(task, round);
    const isSecret = stage.role === "critic" && before.contract.holdout !== undefined;
    const findings = review.findings.map((one) => (isSecret ? { severity: one.severity, description: WITHHELD } : one));
    const vote = { ...review, findings };
    if (isSamePanel) last.votes.push(vote);
    else round.stages.push({ stage, votes: [vote] });
  }
  return rounds;
}

export function verdictOf({ stage, votes }: Round["stages"][number]): "pass" | "fail" | undefined {
  return tally(stage.seats, votes);
}

/** Every finding of every round and ladder, and what became of it. */
export function fatesOf(history: RunHistory, rounds: readonly Round[]): Fate[] {
  const fates = [...rounds.flatMap((round) => reviewFates(round, rounds, history)), ...flagFates(history)];
  return fates.map((fate) => {
    const waived = history.state.tasks.find(({ id }) => id === fate.task)?.waived ?? [];
    return isWaived(fate.finding, waived) ? { ...fate, status: "waived", outcome: "Waived by the operator." } : fate;
  });
}

function reviewFates(round: Round, rounds: readonly Round[], { state }: RunHistory): Fate[] {
  const later = rounds.slice(round.number).filter(({ task }) => task === round.task);
  const task = state.tasks.find(({ id }) => id === round.task);
  return round.stages.flatMap((held) => {
    const { name, role } = held.stage;
    const next = (fits: (other: Round["stages"][number]) => boolean) =>
      later.find(({ stages }) => stages.some((other) => other.stage.name === name && fits(other)))?.number;
    const fateOf = (finding: Finding, vote: Answer): Pick<Fate, "status" | "outcome"> => {
      if (reviewStatus(vote) === "pass") return { status: "noted", outcome: "Advice; it did not block." };
      if (verdictOf(held) === "pass") return { status: "noted", outcome: "Outvoted." };
      const again = next(({ votes }) => votes.some(({ findings }) => isWaived(finding, findings)));
      const passed = next((other) => tally(other.stage.seats, other.votes, task?.waived) === "pass");
      const wasSent = state.board.some(
        ({ gate, addressee, text }) =>
          gate === name && addressee === finding.owner && text.endsWith(finding.description),
      );
      const since = `${wasSent ? `Sent to \`${finding.owner}\`. ` : ""}${again ? `Raised again in round ${again}. ` : ""}`;
      if (passed) return { status: "cleared", outcome: `${since}Cleared: \`${name}\` passed in round ${passed}.` };
      if (role === "critic" && task?.phase === "done")
        return { status: "noted", outcome: "The contract was sealed, and met, all the same." };
      if (task?.phase === "done") return { status: "noted", outcome: "The veto fell with a waiver." };
      return { status: "open", outcome: `${since}Still open.` };
    };
    const about = { task: round.task, round: round.number, source: name };
    return held.votes.flatMap((vote) =>
      vote.findings.map((finding) => ({ ...about, finding, ...fateOf(finding, vote) })),
    );
  });
}

function flagFates({ entries, state }: RunHistory): Fate[] {
  const flags = new Map<string, Fate>();
  for (const { before, after } of entries) {
    const ladder = after?.attempt?.ladder;
    if (!after || !ladder?.findings || ladder === before?.attempt?.ladder) continue;
    const latest = state.tasks.find(({ id }) => id === after.id)?.attempt?.ladder;
    for (const finding of ladder.findings) {
      const isGone = latest && !firstNotGreen(latest) && !isWaived(finding, latest.findings ?? []);
      const fate: Pick<Fate, "status" | "outcome"> = isGone
        ? { status: "cleared", outcome: "Cleared: a later ladder was green without it." }
        : isGrave(finding)
          ? { status: "open", outcome: "Still open." }
          : { status: "noted", outcome: "Shown to the reviewers; it did not block." };
      flags.set(JSON.stringify([after.id, finding]), { finding, task: after.id, source: "ladder", ...fate });
    }
  }
  return [...flags.values()];
}
