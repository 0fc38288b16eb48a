import { begin, timePlan } from "../plan.mjs";
import { median, samples } from "../timing.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const ROUNDS = 3;
const [FEW, MANY] = [20, 200];

/**
 * Eight tasks side by side, against one.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function wave(scratch) {
  begin(scratch);
  const time = (/** @type {number} */ tasks) => timePlan(scratch, { tasks, seconds: 5, concurrency: 8 });
  const rounds = samples(ROUNDS, () => ({ one: time(1), eight: time(8) }));
  const [one, eight] = [median(rounds.map((round) => round.one)), median(rounds.map((round) => round.eight))];
  const basis = `${(eight / 1000).toFixed(1)} s against ${(one / 1000).toFixed(1)} s`;
  return [{ name: "8 tasks of 5 s / one", value: eight / one, limit: 1.5, unit: "x", basis }];
}

/**
 * Whether a task costs more in a long plan than in a short one.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function tasks(scratch) {
  begin(scratch);
  const each = (/** @type {number} */ count) => timePlan(scratch, { tasks: count, seconds: 0, concurrency: 4 }) / count;
  const [few, many] = [median(samples(ROUNDS, () => each(FEW))), each(MANY)];
  const basis = `${many.toFixed(0)} ms against ${few.toFixed(0)} ms`;
  return [{ name: `time per task, at ${MANY} / at ${FEW}`, value: many / few, limit: 1.5, unit: "x", basis }];
}
