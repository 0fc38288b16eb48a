import path from "node:path";
import { COUNTER, generateRepository, resetAndTimeStatus } from "../large-repository.mjs";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const ROUNDS = 7;

/**
 * What four candidates cost over one in a large repository, once the pool is warm.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function candidates(scratch) {
  generateRepository(scratch);
  const pair = () => ({ one: timeRun(scratch, 1), four: timeRun(scratch, 4) });
  // Git reads a file again for as long as it is no older than the index, so the second run still warms the pool.
  samples(2, pair);
  const rounds = samples(ROUNDS, pair);
  const extra = median(rounds.map(({ one, four }) => four.run - one.run));
  const status = median(rounds.flatMap(({ one, four }) => [...one.statuses, ...four.statuses]));
  const basis = `${extra.toFixed(0)} ms against ${status.toFixed(0)} ms`;
  return [{ name: "what `--candidates 4` adds / `git status`", value: extra / status, limit: 20, unit: "x", basis }];
}

/**
 * @param {Scratch} scratch
 * @param {number} count
 */
function timeRun(scratch, count) {
  const statuses = resetAndTimeStatus(scratch);
  const scenario = {
    // The pause lets every candidate get as far as its turn before the first is green.
    worker: `sleep 1; echo 1 > ${COUNTER}`,
    check: `grep -qx 1 ${COUNTER}`,
    iterations: 1,
    flags: ["--candidates", String(count)],
    home: path.join(scratch.home, "state"),
  };
  return { statuses, run: millisecondsOf(() => runToDone(scratch, scenario)) };
}
