import path from "node:path";
import { COUNTER, generateRepository, resetAndTimeStatus } from "../large-repository.mjs";
import { Scratch } from "../scratch.mjs";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */

const ROUNDS = 7;

/**
 * A whole run of one iteration in a large repository, once the pool is warm, and two parts of its cost.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function warm(scratch) {
  generateRepository(scratch);
  const rounds = withOneFile((small) => {
    const round = () => {
      small.write(COUNTER, "0\n");
      return {
        statuses: resetAndTimeStatus(scratch),
        scan: millisecondsOf(() => scratch.run("git", ["diff-files", "--raw"])),
        large: timeRun(scratch),
        small: timeRun(small),
      };
    };
    // Git reads a file again for as long as it is no older than the index, so the second run still warms the pool.
    samples(2, round);
    return samples(ROUNDS, round);
  });
  const status = median(rounds.flatMap(({ statuses }) => statuses));
  /**
   * @param {"large" | "small" | "scan"} part
   * @returns {Omit<Figure, "name">}
   */
  const againstStatus = (part) => {
    const time = median(rounds.map((round) => round[part]));
    return { value: time / status, unit: "x", basis: `${time.toFixed(0)} ms against ${status.toFixed(0)} ms` };
  };
  return [
    { name: "warm run of one iteration / `git status`", ...againstStatus("large"), limit: 12 },
    { name: "that run in a repository of one file / the same", ...againstStatus("small") },
    { name: "one scan of the tree / the same", ...againstStatus("scan") },
  ];
}

/** @param {Scratch} scratch */
function timeRun(scratch) {
  const scenario = {
    worker: `echo 1 > ${COUNTER}`,
    check: `grep -qx 1 ${COUNTER}`,
    iterations: 1,
    home: path.join(scratch.home, "state"),
  };
  return millisecondsOf(() => runToDone(scratch, scenario));
}

/**
 * @template Result
 * @param {(scratch: Scratch) => Result} use
 */
function withOneFile(use) {
  const scratch = new Scratch();
  try {
    scratch.write(COUNTER, "0\n");
    scratch.commit();
    return use(scratch);
  } finally {
    scratch.remove();
  }
}
