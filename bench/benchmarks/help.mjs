import { median, millisecondsOf, samples } from "../timing.mjs";
import { CLI } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const ROUNDS = 31;

/**
 * What `--help` costs beside a Node that does nothing.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function help(scratch) {
  const rounds = samples(ROUNDS, () => ({
    bare: millisecondsOf(() => scratch.run(process.execPath, ["-e", "0"])),
    twokey: millisecondsOf(() => scratch.run(process.execPath, [CLI, "--help"])),
  }));
  const bare = median(rounds.map((round) => round.bare));
  const twokey = median(rounds.map((round) => round.twokey));
  const basis = `${twokey.toFixed(0)} ms against ${bare.toFixed(0)} ms`;
  return [{ name: "`--help` / `node -e 0`", value: twokey / bare, limit: 2.5, unit: "x", basis }];
}
