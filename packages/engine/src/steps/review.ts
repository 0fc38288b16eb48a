import type { Command, ObjectId, RunState } from "@twokey/core";
import {
  amendmentsIn,
  caveatsOf,
  evidenceFor,
  openStage,
  type Review,
  required,
  seenBy,
  type Untimed,
} from "@twokey/core/internal";
import { notesToReview, ownerOf } from "@twokey/wave";
import { placeInPlan } from "@twokey/wave/internal";
import type { CleanRoom } from "@twokey/workspace";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";
import type { SealedTask } from "../context/ports.ts";
import { describeBatch } from "../playbook/batch.ts";

/** Asks every seat at once. Each vote is logged as it comes, so that a crash repeats only those that had not. */
export const review: Performer<"review"> = async (run, command, signal) => {
  await run.ports.agents.waitUntil(command.notBefore, signal);
  const task = run.task(command.task);
  const sealed = await (task.seal ? run.sealed(task.id) : run.staged(task));
  return run.ports.checkouts.inRoom(sealed, (room) => holdVote(run, command, { ...sealed, room }, signal));
};

async function holdVote(
  run: RunContext,
  { task: id, tree, gate, role, seats }: Extract<Command, { type: "review" }>,
  sealed: SealedTask & { room: CleanRoom },
  signal: AbortSignal,
): Promise<Untimed> {
  const { task, bar, room } = sealed;
  const { attempt } = task;
  const base = await run.ownBase(sealed);
  const { settings } = task.child ? run.state : seenBy(run.state, task);
  const panel = seats.map((place) => ({ ...place, reviewer: run.roster.agent(role, place.agent, settings) }));
  const vote = await run.ports.agents.convene({
    bar,
    room,
    // Before Seal there is no change to show, even if the user has edited the folder since the draft was tried.
    tree: !task.seal ? bar.files.tree : role === "critic" ? await withoutSecrets(run, base, tree) : tree,
    base,
    stage: required(openStage(task)).stage,
    notes: run.state.notes,
    hidden: [...new Set(panel.flatMap(({ reviewer }) => reviewer.harness.agentConfig ?? []))],
    baseline: task.baseline?.rungs ?? task.drafting.red ?? [],
    // A turn that ends in BLOCKED is not judged, and what it is blocked on is the ladder before.
    rungs: (attempt?.ladder ?? task.streak.attempts.findLast(({ ladder }) => ladder)?.ladder)?.rungs ?? [],
    amendments: amendmentsIn(attempt?.ladder?.proposals ?? []),
    evidence: evidenceFor(run.state, task),
    exchanges: task.exchanges.filter((exchange) => exchange.gate === gate),
    plan: task.child && placeInPlan(run.state, task),
    protectedEdits: attempt?.ladder?.protectedEdits ?? [],
    flags: attempt?.ladder?.findings ?? [],
    caveats: caveatsOf(run.state, task),
    board: notesToReview(run.state, id).join("\n"),
    spawned: attempt?.batch && describeBatch(attempt.batch),
    claim: attempt?.turn.status === "blocked" ? attempt.turn.reason : undefined,
  });

  const env = {
    ...(attempt && { TWOKEY_ITERATION: String(task.iterations) }),
    ...(role === "approver" && { TWOKEY_GATE: gate }),
  };
  let pending = panel.length;
  let last: Untimed | undefined;
  const asked = panel.map(async ({ seat, agent, reviewer }) => {
    const result = await vote({
      seat,
      command: reviewer.spec.command,
      promptBytes: await reviewer.harness.promptBytes?.({ model: reviewer.spec.model, signal }),
      ask: (request, usedBefore) =>
        run.ports.agents.call(reviewer, { ...request, task: id, seat, env, signal, usedBefore }),
    });
    pending -= 1;
    const isAccepting = !task.child && task.base && role !== "critic";
    const review = isAccepting ? withOwners(run.state, result.review) : result.review;
    const event = { type: "review.finished", task: id, tree, gate, agent, seat, pending, ...result, review } as const;
    if (pending > 0) run.record({ ...event, at: Date.now() });
    else last = event;
  });
  // No call may outlive the step, even when another has failed.
  await Promise.allSettled(asked);
  await Promise.all(asked);
  return required(last);
}

/** An adjudicator is the one reviewer that is shown a red tree, and so one that has not been past the secret rung. */
async function withoutSecrets(
  { worktree: { store }, trees }: RunContext,
  from: ObjectId,
  to: ObjectId,
): Promise<ObjectId> {
  const [found, before] = await Promise.all([trees.findSecrets({ from, to }), store.listing(from)]);
  return store.patch(to, new Map(found.map(({ path }) => [path, before.get(path)])));
}

function withOwners(run: RunState, given: Review): Review {
  if (given.status !== "answered") return given;
  const findings = given.findings.map((finding) => ({
    ...finding,
    owner: finding.path ? ownerOf(run, finding.path) : undefined,
  }));
  return { ...given, findings };
}
