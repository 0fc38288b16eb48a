import { millisecondsOf, samples } from "./timing.mjs";

/** @import { Scratch } from "./scratch.mjs" */

const FILES = 20_000;
const FILES_PER_FOLDER = 20;
const FOLDERS_PER_PACKAGE = 25;

/** The one file that workers change. */
export const COUNTER = "turns.txt";

/** @param {Scratch} scratch */
export function generateRepository(scratch) {
  for (let file = 0; file < FILES; file += 1) {
    const folder = Math.floor(file / FILES_PER_FOLDER);
    const parent = Math.floor(folder / FOLDERS_PER_PACKAGE);
    scratch.write(`packages/p${parent}/f${folder}/m${file}.js`, `export const value = ${file};\n`);
  }
  scratch.write(COUNTER, "0\n");
  scratch.commit();
}

const STATUS_SAMPLES = 7;

/**
 * Puts the counter back, and times `git status` a few times.
 * @param {Scratch} scratch
 */
export function resetAndTimeStatus(scratch) {
  const status = () => scratch.run("git", ["status"]);
  scratch.write(COUNTER, "0\n");
  // The first status after an edit also rewrites the index.
  status();
  return samples(STATUS_SAMPLES, () => millisecondsOf(status));
}
