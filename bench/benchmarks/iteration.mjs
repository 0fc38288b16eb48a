import { COUNTER, generateRepository, resetAndTimeStatus } from "../large-repository.mjs";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const ROUNDS = 3;
const FEW = 2;
const MANY = 52;

/**
 * What one more iteration costs in a large repository, beside a `git status` there.
 * The difference between a long and a short run leaves out what both pay once, such as the first checkout.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function iteration(scratch) {
  generateRepository(scratch);
  const rounds = samples(ROUNDS, () => ({ few: timeRun(scratch, FEW), many: timeRun(scratch, MANY) }));
  const extra = median(rounds.map(({ few, many }) => (many.run - few.run) / (MANY - FEW)));
  const status = median(rounds.flatMap(({ few, many }) => [...few.statuses, ...many.statuses]));
  const short = median(rounds.map(({ few }) => few.run)) / 1000;
  const basis = `${extra.toFixed(0)} ms against ${status.toFixed(0)} ms; a run of ${FEW} takes ${short.toFixed(1)} s`;
  return [{ name: "extra iteration / `git status`", value: extra / status, limit: 6, unit: "x", basis }];
}

/**
 * @param {Scratch} scratch
 * @param {number} iterations
 */
function timeRun(scratch, iterations) {
  const statuses = resetAndTimeStatus(scratch);
  const worker = `echo "$TWOKEY_ITERATION" > ${COUNTER}`;
  // The output differs each time, or the run would stop as a repeated failure.
  const check = `read turns < ${COUNTER}; echo "$turns of ${iterations}"; [ "$turns" = ${iterations} ]`;
  return { statuses, run: millisecondsOf(() => runToDone(scratch, { worker, check, iterations })) };
}
