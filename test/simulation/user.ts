import { hasStarted } from "../../packages/core/src/policy/parent.ts";
import { blockingFindings, taskInFocus } from "../../packages/core/src/views/status.ts";
import { drawLimits, fileOf } from "./model/script.ts";
import { reviseChildren } from "./model/spawn-folders.ts";
import type { World } from "./model/world.ts";

export function editFile(world: World, file: string) {
  world.audit.userWords.push([file, world.append("folder", file, "user")]);
}

/** The person at the terminal of a run that is not autonomous. */
export function answers(world: World) {
  const reply = (answer, otherwise) => (_, signal) =>
    world.pause(signal).then(() => (world.mishap(0.15) ? otherwise : answer));
  return { approve: reply(true, false), approvePlan: reply(true, false), ask: reply("go on", "") };
}

/** What the user does while no process runs, and what they ask of the resume. Once the world is kind, they lift every limit. */
export function beforeResume(world: World, state) {
  const { dice, script } = world;
  const settings = { ...state.settings };
  if (script.temper === "harsh") {
    const unlimited = { maxIterations: 500, budgetTokens: undefined, budgetTimeMs: undefined };
    Object.assign(settings, world.harshSteps <= 0 ? unlimited : dice.chance(0.5) && drawLimits(dice));
  }
  if (dice.chance(0.2)) settings.concurrency = dice.int(1, 4);
  if (dice.chance(0.1)) settings.autonomous = !settings.autonomous;
  if (world.mishap(0.15)) settings.candidates = dice.int(1, 3);
  if (world.mishap(0.15))
    settings.mode = dice.pick("batch", "delegated", ...(state.merge || script.isPlanGiven ? [] : ["single"]));

  if (dice.chance(0.3)) editFile(world, "mine.txt");
  if (world.mishap(0.2)) editFile(world, fileOf(dice.pick(...state.tasks).id));
  for (const { id, phase, parent } of state.tasks) {
    const isUnderWay = (name) => state.tasks.every((task) => task.id !== `${id}/${name}` || hasStarted(task));
    if (phase === "waiting" && parent?.digest && parent.stage !== "body" && world.mishap(0.4))
      reviseChildren(world, id, isUnderWay);
  }

  const isAsked = state.stop?.reason.code === "blocked";
  const mayWaive = blockingFindings(taskInFocus(state)).length > 0;
  return {
    settings,
    note: isAsked || world.mishap(0.15) ? world.word("advice") : undefined,
    waive: mayWaive && world.mishap(0.2) ? [{ id: "F1" }] : [],
  };
}
