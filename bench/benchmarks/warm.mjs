import fs from "node:fs";
import path from "node:path";
import { COUNTER } from "../large-repository.mjs";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const IGNORED = 60_000;
const PER_PACKAGE = 20;
const ROUNDS = 5;

/**
 * A whole run of one iteration in a project with many ignored files, once the pool is warm.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function warm(scratch) {
  scratch.write(".gitignore", "node_modules/\n");
  scratch.write(COUNTER, "0\n");
  scratch.commit();
  for (let file = 0; file < IGNORED; file += 1)
    scratch.write(`node_modules/d${Math.floor(file / PER_PACKAGE)}/m${file}.js`, `module.exports = ${file};\n`);
  timeRun(scratch);
  const rounds = samples(ROUNDS, () => ({ copy: timeCopy(scratch), run: timeRun(scratch) }));
  const [run, copy] = [median(rounds.map((round) => round.run)), median(rounds.map((round) => round.copy))];
  const basis = `${run.toFixed(0)} ms against ${copy.toFixed(0)} ms`;
  return [
    { name: "warm run with 60,000 ignored files / `cp -a` of them", value: run / copy, limit: 1.2, unit: "x", basis },
  ];
}

/**
 * Each copy stays until the end, since ext4 is slow to hand out inodes that were just freed.
 * @param {Scratch} scratch
 */
function timeCopy(scratch) {
  const copy = fs.mkdtempSync(path.join(scratch.home, "copy-"));
  return millisecondsOf(() => scratch.run("cp", ["-a", "node_modules", copy]));
}

/** @param {Scratch} scratch */
function timeRun(scratch) {
  scratch.write(COUNTER, "0\n");
  const scenario = {
    worker: `echo 1 > ${COUNTER}`,
    check: `grep -qx 1 ${COUNTER}`,
    iterations: 1,
    home: path.join(scratch.home, "state"),
  };
  return millisecondsOf(() => runToDone(scratch, scenario));
}
