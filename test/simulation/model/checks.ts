import {
  baselineOf,
  CANNOT_START,
  FAILED_SETUP,
  GREEN,
  ladderOf,
  red,
  TIMEOUT,
} from "../../../packages/core/test/facts.ts";
import { fileOf } from "./script.ts";
import type { World } from "./world.ts";

export const isLeaf = ({ job }) => !job || job.mode === "leaf";

/** The files that a task's check wants to be good. */
export function wantedBy({ script }: World, id: string) {
  return id === "main" ? script.plan.tasks.filter(isLeaf).map((task) => fileOf(task.id)) : [fileOf(id)];
}

export const isGood = (content?: string) => content?.includes("<good") ?? false;

export async function climb(world: World, { task }, tree: string, signal: AbortSignal) {
  await world.pause();
  signal.throwIfAborted();
  const files = world.trees.read(tree);
  const isMet = task.parent !== undefined || wantedBy(world, task.id).every((file) => isGood(files[file]));
  const usual = isMet ? GREEN : red("a");
  const rung = world.mishap(0.15) ? world.dice.pick(red("a"), red("b"), red("c"), TIMEOUT, CANNOT_START) : usual;
  if (rung === GREEN) world.truth.greens.add(`${task.id} ${tree}`);
  return ladderOf(rung);
}

export async function baseline(world: World, signal: AbortSignal) {
  await world.pause();
  signal.throwIfAborted();
  return baselineOf(world.mishap(0.05) ? world.dice.pick(FAILED_SETUP, CANNOT_START, TIMEOUT) : red("0"));
}

/** A converger's condition holds from its second wave on. */
export async function haltingCheck(world: World, { task }, signal: AbortSignal) {
  await world.pause();
  signal.throwIfAborted();
  const exitCode = world.mishap(0.3) ? world.dice.int(1, 2) : task.parent.wave < 2 ? 1 : 0;
  const rung = exitCode === 0 ? GREEN : { ...red("a"), fault: { code: "exit", exitCode } };
  return baselineOf({ ...rung, command: "halt" });
}
