import { DEFAULT_SETTINGS } from "../../../packages/core/src/index.ts";
import { taskSpec } from "../../../packages/core/test/facts.ts";
import type { Dice } from "../dice.ts";

export const fileOf = (task: string) => `${task}.txt`;

/**
 * What a seed asks for. In a `quiet` world all goes well at the first try. In a `chatty` one workers post notes too. In
 * a `harsh` one anything may fail, and the user meddles, until it turns kind.
 */
export function drawScript(dice: Dice) {
  const shape = dice.pick("single", "best-of-n", "plan", "plan", "planned", "playbook", "playbook");
  const temper = dice.pick("quiet", "chatty", "chatty", "harsh", "harsh");
  const isBook = shape === "playbook";
  const ids = ["a", "b", "c", "d"].slice(0, dice.int(isBook ? 1 : 2, isBook ? 3 : 4));
  const tasks = ids.map((id, place) => {
    const mode = place === 0 ? dice.pick("spawner", "converger") : dice.pick("leaf", "leaf", "spawner", "gateway");
    const task = drawTask(dice, id, ids.slice(0, place), isBook ? mode : undefined);
    return shape === "plan" && dice.chance(0.1) ? { ...task, verify: [] } : task;
  });
  const plan = { version: 1, tasks, ...(isBook && { playbook: { name: "book", templates: [], notices: [] } }) };
  const isSingle = shape === "single" || shape === "best-of-n";
  const settings = {
    ...DEFAULT_SETTINGS,
    worker: { harness: "one" },
    reviewer: { harness: "one" },
    autonomous: dice.chance(0.8),
    mode: isSingle ? "single" : dice.pick("batch", "batch", "batch", "delegated"),
    concurrency: dice.int(2, 4),
    candidates: shape === "best-of-n" ? dice.int(2, 3) : !isSingle && dice.chance(0.15) ? 2 : 1,
    maxIterations: 20,
    ...(temper === "harsh" && drawLimits(dice)),
  };
  const main = taskSpec("main", {
    gates: dice.pick(["review"], ["review"], ["review", "security"]),
    quorum: dice.chance(0.2) ? 3 : undefined,
    generate: dice.chance(0.1) || undefined,
  });
  return { shape, temper, plan, isPlanGiven: shape === "plan" || isBook, settings, main, inFolder: dice.chance(0.25) };
}

/** With a `mode`, it is a playbook's. */
export function drawTask(dice: Dice, id: string, earlier: string[], mode?: string) {
  const task = {
    id,
    goal: `write ${id}`,
    dependsOn: earlier.filter(() => dice.chance(0.3)),
    verify: mode && mode !== "leaf" && dice.chance(0.3) ? [] : ["check"],
    owns: mode ? [] : [fileOf(id)],
    forbids: [],
    delivers: [],
  };
  if (!mode) return task;
  const job = { mode, text: task.goal, vars: {}, inputs: [], outputs: [] };
  const script = mode !== "gateway" && dice.chance(0.4) ? "work" : undefined;
  const halting = mode === "converger" ? { maxWaves: 3, when: [], check: "halt" } : undefined;
  return { ...task, job: { ...job, script, halting } };
}

export function drawLimits(dice: Dice) {
  return {
    maxIterations: dice.pick(1, 2, 3, 20),
    budgetTokens: dice.chance(0.15) ? dice.int(100, 3000) : undefined,
    budgetTimeMs: dice.chance(0.1) ? dice.int(2000, 30_000) : undefined,
    fallbacks: dice.chance(0.2) ? [{ harness: "two" }] : undefined,
  };
}
