import fs from "node:fs";
import path from "node:path";
import { COUNTER, generateRepository } from "../large-repository.mjs";
import { median } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const IGNORED = 100_000;
const PER_PACKAGE = 50;
const ITERATIONS = 21;

/**
 * What 100,000 ignored files add to an iteration in a large repository.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function ignored(scratch) {
  scratch.write(".gitignore", "node_modules/\n");
  generateRepository(scratch);
  const none = timeIteration(scratch);
  for (let file = 0; file < IGNORED; file += 1)
    scratch.write(`node_modules/d${Math.floor(file / PER_PACKAGE)}/m${file}.js`, `module.exports = ${file};\n`);
  const many = timeIteration(scratch);
  const basis = `${many.toFixed(0)} ms against ${none.toFixed(0)} ms`;
  return [
    { name: "extra iteration, with 100,000 ignored files / with none", value: many / none, limit: 2, unit: "x", basis },
  ];
}

/**
 * The median time from one turn's start to the next, as the log has it. That leaves out what a run pays once.
 * @param {Scratch} scratch
 */
function timeIteration(scratch) {
  scratch.write(COUNTER, "0\n");
  const { logPath } = runToDone(scratch, {
    worker: `echo "$TWOKEY_ITERATION" > ${COUNTER}`,
    check: `read turns < ${COUNTER}; echo "$turns of ${ITERATIONS}"; [ "$turns" = ${ITERATIONS} ]`,
    iterations: ITERATIONS,
    home: path.join(scratch.home, "state"),
  });
  const events = fs
    .readFileSync(logPath, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).event);
  const starts = events.filter(({ type }) => type === "turn.started").map(({ at }) => at);
  return median(starts.slice(1).map((at, place) => at - starts[place]));
}
