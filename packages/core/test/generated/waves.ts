import fc from "fast-check";
import { apply, commandsFor, createRun, RunEvent } from "../../src/index.ts";
import * as facts from "../facts.ts";
import { answer } from "./histories.ts";
import * as any from "./results.ts";

// Runs of many agents, played by an engine that answers what is owed in any order, and is now and then killed.

const IDS = ["a", "b", "c", "d"];

const plan = fc
  .array(fc.record({ after: fc.subarray(IDS), owns: fc.subarray(["src", "src/a.js", "docs"]) }), {
    minLength: 1,
    maxLength: 4,
  })
  .map((rows) => ({
    version: 1,
    tasks: rows.map(({ after, owns }, place) => ({
      id: IDS[place],
      goal: "a part",
      dependsOn: after.filter((id) => IDS.indexOf(id) < place).slice(0, 1),
      verify: [facts.COMMAND],
      owns,
      forbids: [],
      delivers: [],
    })),
  }));

const scale = fc.record({
  mode: any.weighted([4, "batch"], [1, "delegated"]),
  concurrency: fc.constantFrom(2, 3),
  candidates: any.weighted([3, 1], [1, 2], [1, 3]),
});

const luck = fc.record({
  choice: fc.nat(20),
  mishap: any.weighted([150, "none"], [1, "interrupt"], [1, "kill"]),
  isApproved: any.weighted([30, true], [1, false]),
  isSmooth: any.weighted([3, true], [1, false]),
  isPlanned: any.weighted([1, true], [1, false]),
  tree: any.tree,
  baseline: fc.constant(facts.baselineOf(facts.red("0"))),
  turn: fc.oneof({ weight: 4, arbitrary: fc.constant(facts.COMPLETED) }, { weight: 1, arbitrary: any.turn }),
  ladder: fc.oneof(fc.constant(facts.ladderOf(facts.GREEN)), any.ladder),
  review: fc.oneof({ weight: 4, arbitrary: fc.constant(facts.ACCEPT) }, { weight: 1, arbitrary: any.review }),
  ruling: any.ruling,
  usage: any.usage,
  scale,
});

export const waveHistory = fc
  .record({
    plan,
    scale,
    kind: any.weighted([4, "given"], [1, "written"], [1, "none"]),
    rolls: fc.array(luck, { minLength: 100, maxLength: 200 }),
  })
  .map(({ plan, scale, kind, rolls }) => {
    const settingsOf = (chosen, more = 0) => ({
      ...facts.SETTINGS,
      ...chosen,
      ...(kind === "none" && { mode: "single", candidates: chosen.candidates + 1 }),
      maxIterations: 2 + more,
    });
    const created = {
      ...facts.created([facts.taskSpec("main")], settingsOf(scale)),
      ...(kind === "given" && { plan }),
    };
    let state = createRun(created);
    const moves = [];
    for (const [index, rolled] of rolls.entries()) {
      if (state.status === "done") break;
      const isOver = state.status === "stopped" || rolled.mishap === "kill";
      const fields = isOver
        ? { type: "run.resumed", settings: settingsOf(rolled.scale, index) }
        : rolled.mishap === "interrupt"
          ? { type: "run.stopped", reason: { code: "interrupted" } }
          : reply(state, rolled, plan);
      const [before, event] = [state, RunEvent.parse({ ...fields, at: state.updatedAt + 1000 })];
      state = apply(before, event);
      moves.push({ before, event, after: state });
    }
    const log = moves.map(({ event }) => event);
    return { created, plan, moves, log, state, [fc.toStringMethod]: () => fc.stringify([created, ...log]) };
  });

function reply(state, luck, plan) {
  const turns = state.tasks.flatMap(({ id, openCalls }) =>
    openCalls.map(({ seat }) => ({ type: "end", task: id, candidate: seat || undefined })),
  );
  const owed = [...commandsFor(state), ...turns];
  if (owed.length === 0) throw new Error("the run is neither over nor owed anything");
  const command = owed[luck.choice % owed.length];
  const { type, task, candidate, winner } = command;
  const { tree, isSmooth, usage } = luck;
  const paths = ["src/a.js"];
  const collision = { type: "run.stopped", task, reason: { code: "collision", paths } };
  const own = state.tasks.find(({ id }) => id === task);
  // The engine ends every call that a pick cuts short before it logs the pick.
  const [cut] = type === "pick" ? turns.filter((turn) => turn.task === task) : [];
  if (cut) return { ...cut, type: "turn.finished", turn: facts.CANCELLED, tree, usage };

  const answers = {
    plan: {
      type: "plan.written",
      task,
      usage,
      draft: luck.isPlanned ? { status: "drafted", plan } : { status: "refused", detail: "no plan" },
    },
    "seal-plan": {
      type: "plan.sealed",
      planHash: facts.HASH,
      by: "user",
      tree: facts.START.tree,
      tasks: plan.tasks.map(({ id, dependsOn, owns }) => ({
        ...facts.taskSpec(id, { dependsOn }),
        scope: { owns, forbids: [], delivers: [] },
      })),
    },
    start: { type: "task.started", task },
    fail: { type: "task.failed", task, reason: command.reason },
    return: { type: "task.returned", task, setback: command.reason },
    land: isSmooth
      ? { type: "merge.landed", tasks: command.tasks, tree, rechecked: command.tasks }
      : {
          type: "task.returned",
          task: command.tasks?.[0],
          setback: luck.isPlanned ? { code: "conflict", paths } : { code: "red-after-merge", rung: facts.red("1") },
        },
    sync: { type: "merge.synced", tree, folder: tree, returned: isSmooth ? [] : [{ task: "a", paths }] },
    accept: isSmooth ? { type: "acceptance.opened", task, tree } : collision,
    "start-round": { type: "round.started", task, size: command.size, tree: own.tree },
    pick:
      isSmooth || own.child
        ? {
            type: "round.finished",
            task,
            winner,
            tree: own.round?.candidates.find(({ number }) => number === winner)?.tree,
          }
        : command.mayDrop
          ? { type: "round.dropped", task, winner, paths }
          : collision,
  };
  if (type in answers) return answers[type];
  const checkout = own.child && { base: own.child.fork.tree, tree: own.child.fork.tree, conflicts: [] };
  return { ...answer(state, luck, command), candidate, checkout };
}
