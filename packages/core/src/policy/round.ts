import type { EventOf } from "../schema/events.ts";
import { firstNotGreen, ladderStatus } from "../schema/evidence.ts";
import type { ObjectId } from "../schema/ids.ts";
import { tokensOf } from "../schema/spend.ts";
import { chooseAgent } from "../state/agent-health.ts";
import { exhaustedBudget } from "../state/budget.ts";
import { spendOf } from "../state/calls.ts";
import type { Decision } from "../state/commands.ts";
import { openProposals } from "../state/settle.ts";
import type { Candidate, Round, RunState, TaskState } from "../state/state.ts";
import { askArbiter } from "./arbitration.ts";

// One iteration of best-of-N. Each candidate goes  ready -> working -> verifying -> settled.

export function newRound(base: ObjectId, size: number): Round {
  return { base, isResumed: false, candidates: Array.from({ length: size }, (_, place) => ready(place + 1, base)) };
}

/** Returns undefined for an event that cannot happen to its candidate now. */
export function applyToRound(
  round: Round,
  event: EventOf<"turn.started" | "turn.finished" | "ladder.finished">,
): Round | undefined {
  const before = round.candidates.find(({ number }) => number === event.candidate);
  const after = before && advance(round, before, event);
  return after && { ...round, candidates: round.candidates.map((one) => (one === before ? after : one)) };
}

/** `notes` counts the operator's, and `size` is the number of candidates from now on. */
export interface Resumption {
  notes: number;
  hasUnreadNote: boolean;
  size: number;
}

/** Work that was finished stands, unless there is a note that it has not seen. The rest goes on from its own tree. */
export function resumeRound(round: Round, { size, notes, hasUnreadNote }: Resumption): Round {
  const kept = round.candidates.flatMap((candidate): Candidate[] => {
    const { number, tree, tokens, ladder, phase, notesShown = 0 } = candidate;
    const isJudged = phase === "verifying" || ladder !== undefined;
    if (!isJudged || (hasUnreadNote && notesShown < notes))
      return isJudged || number <= size ? [{ ...ready(number, tree), tokens }] : [];
    return [
      ladder && ladderStatus(ladder) === "error" ? { ...candidate, phase: "verifying", ladder: undefined } : candidate,
    ];
  });
  const added = newRound(round.base, size).candidates.filter((one) =>
    kept.every(({ number }) => number !== one.number),
  );
  return { ...round, isResumed: true, candidates: [...kept, ...added].toSorted((a, b) => a.number - b.number) };
}

/** Candidates work at the same time, and are judged one after another, so that their checks never meet. */
export function decideRound(run: RunState, task: TaskState, round: Round): Decision[] {
  const { candidates, isResumed } = round;
  const winner = leaderOf(round);
  const spent = exhaustedBudget({ ...run, spend: spendOf(run) });
  const arbitration = spent ? undefined : askArbiter(run, task);
  if (winner && (isGreen(winner) || (!arbitration && candidates.every(({ phase }) => phase === "settled"))))
    return [{ type: "pick", winner: winner.number, mayDrop: isResumed }];
  const next = candidates.find(({ phase }) => phase === "verifying");
  const verify: Decision[] = next ? [{ type: "verify", tree: next.tree, candidate: next.number }] : [];
  if (spent) return next ? verify : [{ type: "stop", reason: spent }];
  const iteration = task.iterations + 1;
  const work = candidates
    .filter(({ phase }) => phase === "ready")
    .map(({ number }): Decision => ({ type: "work", iteration, candidate: number, ...chooseAgent(run, "worker") }));
  return [...work, ...(arbitration ? [arbitration] : verify)];
}

/** What candidates are compared by, the weightiest first: how far up the ladder they got, and then what they spent. */
function meritsOf(candidate: Candidate, base: ObjectId) {
  const { ladder, turn, tree, tokens } = candidate;
  const red = ladder && firstNotGreen(ladder);
  return {
    green: isGreen(candidate) ? 1 : 0,
    lacksOnlyLeave: ladder?.proposals ? 1 : 0,
    fewerProposals: -openProposals(ladder).length,
    finishedTurn: ladder ? 3 : turn?.status === "blocked" ? 2 : turn?.status === "unauthorized" ? 1 : 0,
    // Setup runs only for some trees, so it says nothing about how far one got.
    moreRungs: ladder?.rungs.filter(({ kind, status }) => kind !== "setup" && status === "pass").length ?? 0,
    couldBeJudged: red?.status === "fail" ? 1 : 0,
    moreTests: red?.tests?.passed ?? 0,
    moreHeldOut: -(red?.fault?.code === "holdout-failed" ? (red.fault.count ?? 0) : 0),
    changedSomething: tree === base ? 0 : 1,
    fewerTokens: -(tokens ?? Number.MAX_SAFE_INTEGER),
  };
}
export type Merit = keyof ReturnType<typeof meritsOf>;

/** The settled candidates, the best first, and the merit that puts the first before the second. */
export function rankingOf({ base, candidates }: Round): { ranked: Candidate[]; merit?: Merit } {
  const settled = candidates
    .filter(({ phase }) => phase === "settled")
    .map((candidate) => ({ candidate, merits: meritsOf(candidate, base) }));
  type Scored = (typeof settled)[number];
  const differing = (a: Scored, b: Scored) =>
    (Object.keys(a.merits) as Merit[]).find((merit) => a.merits[merit] !== b.merits[merit]);
  const sorted = settled.toSorted((a, b) => {
    const merit = differing(a, b);
    return merit ? b.merits[merit] - a.merits[merit] : 0;
  });
  const [first, second] = sorted;
  const merit = first?.merits.green ? "green" : first && second && differing(first, second);
  return { ranked: sorted.map(({ candidate }) => candidate), merit };
}

export function leaderOf(round: Round): Candidate | undefined {
  return rankingOf(round).ranked[0];
}

export function isGreen({ ladder }: Candidate): boolean {
  return ladder !== undefined && ladderStatus(ladder) === "pass";
}

function advance(
  round: Round,
  candidate: Candidate,
  event: EventOf<"turn.started" | "turn.finished" | "ladder.finished">,
): Candidate | undefined {
  const { phase } = candidate;
  if (event.type === "turn.started") {
    // In older logs, a resume also sends back a candidate that has seen the note.
    const isSentBack = round.isResumed && candidate.notesShown && phase !== "working";
    const { number, tree, tokens } = candidate;
    return phase === "ready" || isSentBack ? { number, tree, tokens, phase: "working" } : undefined;
  }
  if (event.type === "ladder.finished") {
    const fits = phase === "verifying" && event.tree === candidate.tree;
    return fits ? { ...candidate, phase: "settled", ladder: event.ladder } : undefined;
  }
  if (phase !== "working") return undefined;
  const { turn, tree, usage, probes, mail, summary } = event;
  const tokens = usage && candidate.tokens !== undefined ? candidate.tokens + tokensOf(usage) : undefined;
  if (turn.status === "limited") return { ...ready(candidate.number, tree), tokens: tokens ?? candidate.tokens };
  const isJudged = turn.status === "completed" || (turn.status === "timed-out" && tree !== round.base);
  const wasCrowded = round.candidates.some((other) => other !== candidate && other.phase === "working");
  return {
    ...candidate,
    phase: isJudged ? "verifying" : "settled",
    turn,
    tree,
    summary,
    probes,
    mail,
    tokens,
    wasCrowded,
  };
}

function ready(number: number, tree: ObjectId): Candidate {
  return { number, phase: "ready", tree, tokens: 0 };
}
