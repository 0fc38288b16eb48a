import { median, millisecondsOf, samples } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const FILES = 20_000;
const FILES_PER_FOLDER = 20;
const FOLDERS_PER_PACKAGE = 25;
const COUNTER = "turns.txt";

const ROUNDS = 3;
const FEW = 2;
const MANY = 52;
const STATUS_SAMPLES = 7;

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
  return [{ name: "extra iteration / `git status`", value: extra / status, limit: 5, unit: "x", basis }];
}

/**
 * @param {Scratch} scratch
 * @param {number} iterations
 */
function timeRun(scratch, iterations) {
  const status = () => scratch.run("git", ["status"]);
  scratch.write(COUNTER, "0\n");
  // The first status after an edit also rewrites the index.
  status();
  const statuses = samples(STATUS_SAMPLES, () => millisecondsOf(status));
  const worker = `echo "$TWOKEY_ITERATION" > ${COUNTER}`;
  // The output differs each time, or the run would stop as a repeated failure.
  const check = `read turns < ${COUNTER}; echo "$turns of ${iterations}"; [ "$turns" = ${iterations} ]`;
  return { statuses, run: millisecondsOf(() => runToDone(scratch, { worker, check, iterations })) };
}

/** @param {Scratch} scratch */
function generateRepository(scratch) {
  for (let file = 0; file < FILES; file += 1) {
    const folder = Math.floor(file / FILES_PER_FOLDER);
    const parent = Math.floor(folder / FOLDERS_PER_PACKAGE);
    scratch.write(`packages/p${parent}/f${folder}/m${file}.js`, `export const value = ${file};\n`);
  }
  scratch.write(COUNTER, "0\n");
  scratch.commit();
}
