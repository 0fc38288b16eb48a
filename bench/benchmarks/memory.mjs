import fs from "node:fs";
import path from "node:path";
import { millisecondsOf } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const BYTES = 600_000_000;
const RECORDER = new URL("../record-peak-memory.mjs", import.meta.url).href;

const TAP_REPORT = `BEGIN {
  print "TAP version 13"
  while (size < ${BYTES}) {
    line = "ok " (++count) " - the parser reads sample " count " of the generated corpus"
    size += length(line) + 1
    print line
  }
  print "1.." count
}`;

/** Shell commands that each print `BYTES`. */
const FLOODS = {
  "short lines": `yes 'one of very many lines of output' | head -c ${BYTES}`,
  "no newline": `head -c ${BYTES} /dev/zero | tr '\\0' x`,
  "distinct tests": `awk '${TAP_REPORT}'`,
};

/**
 * The peak resident memory of twokey's own process while the worker and the check both flood it.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function memory(scratch) {
  scratch.write("state.txt", "broken\n");
  scratch.commit();
  return Object.entries(FLOODS).map(([kind, flood]) => {
    scratch.write("state.txt", "broken\n");
    const worker = `${flood} && echo fixed > state.txt`;
    const check = `${flood} && read state < state.txt && [ "$state" = fixed ]`;
    const ms = millisecondsOf(() =>
      runToDone(scratch, { worker, check, iterations: 1, nodeFlags: ["--import", RECORDER] }),
    );
    const kibibytes = Number(fs.readFileSync(path.join(scratch.home, "peak-memory"), "utf8"));
    const basis = `${BYTES / 1e6} MB a step; the run takes ${(ms / 1000).toFixed(0)} s`;
    return { name: `peak memory, ${kind}`, value: kibibytes / 1024, limit: 150, unit: "MB", basis };
  });
}
