import { ADJUDICATION } from "../../../packages/core/src/schema/stages.ts";
import * as facts from "../../../packages/core/test/facts.ts";
import { Meter } from "../../../packages/engine/src/world/meter.ts";
import { wantedBy } from "./checks.ts";
import { fileOf } from "./script.ts";
import { spawnChildren } from "./spawn-folders.ts";
import type { World } from "./world.ts";

const FAILURES = [facts.CRASHED, facts.CRASHED, facts.TIMED_OUT, facts.LIMITED, facts.UNAUTHORIZED];

/** A call to an agent in any role. It spends as it goes, and may be cut short. */
export async function callAgent(world: World, run, request) {
  const { task, role, seat } = request;
  world.audit.agentCalled(request);
  const meter = new Meter(run, { task, role, seat });
  const usage = facts.usageOf(world.dice.int(10, 200));
  await world.pause();
  world.truth.tokens += usage.input;
  meter.read(usage);
  const isCut = () => request.signal.aborted || meter.signal.aborted;
  const failure = world.mishap(0.12) ? world.dice.pick(...FAILURES) : undefined;
  // A turn that runs out of time is judged too, if the tree is new.
  if (role === "worker" && (!failure || failure === facts.TIMED_OUT))
    world.truth.prompts.set(task, [...(world.truth.prompts.get(task) ?? []), request.prompt]);
  const reply = isCut() || failure ? "" : replyTo(world, run, request);
  await world.pause();
  meter.close();
  return { usage, ...(isCut() ? facts.CANCELLED : (failure ?? { status: "completed", reply })) };
}

function replyTo(world: World, run, { task, role, cwd, env }) {
  if (role === "planner") {
    const phases = world.script.plan.tasks.map(({ id, goal, dependsOn, owns }) => ({
      id,
      goal,
      dependsOn,
      owns,
      verify: "check",
    }));
    return world.mishap(0.3) ? "no plan" : JSON.stringify({ phases });
  }
  if (role === "author")
    return JSON.stringify({ checks: [{ kind: "command", run: `check "${world.word("check")}"` }] });
  if (role !== "worker") return "";
  doWork(world, run, task, cwd, env.TWOKEY_OUTBOX);
  return world.mishap(0.04) ? "BLOCKED: it cannot be done" : "done";
}

/** What a turn does, whether an agent takes it or a script. */
export function doWork(world: World, run, task: string, place: string, outbox: string) {
  if (world.mishap(0.1)) return;
  const kind = world.mishap(0.25) ? "bad" : "good";
  const wanted = wantedBy(world, task);
  for (const file of wanted.length > 0 ? wanted : [fileOf(task)]) world.append(place, file, kind);
  if (world.mishap(0.25)) world.append(place, "shared.txt", "edit");
  if (run.task(task).parent) spawnChildren(world, task);
  while (world.notesLeft > 0 && world.dice.chance(0.45)) {
    world.notesLeft -= 1;
    world.outboxes.set(outbox, `${world.outboxes.get(outbox) ?? ""}${noteLine(world, run)}\n`);
  }
}

function noteLine(world: World, run) {
  const { dice } = world;
  if (dice.chance(0.05)) return "not a note";
  const ids = run.state.tasks.map(({ id }) => id);
  return JSON.stringify({
    kind: dice.pick("fact", "request", "request", "question", "blocker"),
    to: dice.chance(0.8) ? dice.pick(...ids) : dice.pick("operator", "operator", "all"),
    text: world.word("note"),
    blocking: dice.pick(undefined, undefined, undefined, true, false),
  });
}

/** One seat's vote. */
export async function vote(world: World, { bar, tree, stage }, { seat, ask }) {
  const ballot = `${bar.task} ${tree} ${stage.name} ${seat}`;
  const { usage, ...outcome } = await ask({ role: stage.role, ballot });
  if (outcome.status !== "completed") return { usage, review: outcome };
  if (world.mishap(0.08)) return { usage, review: facts.UNREADABLE };
  if (world.mishap(stage === ADJUDICATION ? 0.05 : 0.25)) {
    const path = world.dice.pick(undefined, ...world.script.plan.tasks.map(({ id }) => fileOf(id)));
    const findings = [{ severity: "high", description: world.word("finding"), path }];
    return { usage, review: { ...facts.ACCEPT, verdict: world.dice.pick("veto", "accept"), findings } };
  }
  world.truth.votes.add(ballot);
  return { usage, review: facts.ACCEPT };
}
