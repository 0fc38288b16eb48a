import fs from "node:fs";
import path from "node:path";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

/** Ten times the input costs a linear reader 10 times as much, and a quadratic one 100 times. */
const LIMIT = 25;

/**
 * What each reader costs on ten times the input: on a usual one, and on the worst repeat that is found for it.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function growth(scratch) {
  const results = path.join(scratch.home, "growth.json");
  scratch.run(process.execPath, [
    "--single-threaded-gc",
    path.join(import.meta.dirname, "../time-readers.mjs"),
    results,
  ]);
  /** @type {{ name: string, small: number, large: number, detail: string }[]} */
  const rows = JSON.parse(fs.readFileSync(results, "utf8"));
  return rows.map(({ name, small, large, detail }) => ({
    name: `${name}, 10x / 1x`,
    value: large / small,
    limit: LIMIT,
    unit: "x",
    basis: `${large.toFixed(1)} ms against ${small.toFixed(1)} ms; ${detail}`,
  }));
}
