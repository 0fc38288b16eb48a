import path from "node:path";
import { COUNTER, generateRepository, resetAndTimeStatus } from "../large-repository.mjs";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const ROUNDS = 7;

/**
 * A whole run of one iteration in a large repository, once the pool is warm.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function warm(scratch) {
  generateRepository(scratch);
  const scenario = {
    worker: `echo 1 > ${COUNTER}`,
    check: `grep -qx 1 ${COUNTER}`,
    iterations: 1,
    home: path.join(scratch.home, "state"),
  };
  const round = () => ({
    statuses: resetAndTimeStatus(scratch),
    run: millisecondsOf(() => runToDone(scratch, scenario)),
  });
  // Git reads a file again for as long as it is no older than the index, so the second run still warms the pool.
  samples(2, round);
  const rounds = samples(ROUNDS, round);
  const [run, status] = [median(rounds.map((one) => one.run)), median(rounds.flatMap(({ statuses }) => statuses))];
  const basis = `${run.toFixed(0)} ms against ${status.toFixed(0)} ms`;
  return [{ name: "warm run of one iteration / `git status`", value: run / status, limit: 12, unit: "x", basis }];
}
