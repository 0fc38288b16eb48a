import fs from "node:fs";
import path from "node:path";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { CLI, runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const RUNS = 1000;
const PROJECTS = 10;
const ROUNDS = 21;
/** A log that is newer than this is read, and not cached. */
const SETTLE_MS = 2100;

/**
 * What `runs list` costs over many runs, beside a Node that does nothing. Each run has a copy of a real log, of three
 * iterations of which two are red.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function list(scratch) {
  const TWOKEY_HOME = path.join(scratch.home, "state");
  const log = realLog(scratch);
  for (let run = 0; run < RUNS; run += 1) {
    const name = `${Date.now() - run * 3_600_000}-${run.toString(16).padStart(10, "0")}`;
    const folder = path.join(TWOKEY_HOME, "projects", `project-${run % PROJECTS}`, "runs", name);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, "log.jsonl"), log);
  }
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SETTLE_MS);
  const listAll = () => {
    const rows = scratch.run(process.execPath, [CLI, "runs", "list"], { TWOKEY_HOME }).match(/ DONE /g);
    if (rows?.length !== RUNS) throw new Error(`${rows?.length ?? 0} runs were listed as DONE, not ${RUNS}`);
  };
  const cold = millisecondsOf(listAll);
  const rounds = samples(ROUNDS, () => ({
    bare: millisecondsOf(() => scratch.run(process.execPath, ["-e", "0"])),
    twokey: millisecondsOf(listAll),
  }));
  const [bare, twokey] = [median(rounds.map((round) => round.bare)), median(rounds.map((round) => round.twokey))];
  const logs = `logs of ${(log.length / 1000).toFixed(0)} kB, ${cold.toFixed(0)} ms with no cache`;
  const basis = `${twokey.toFixed(0)} ms against ${bare.toFixed(0)} ms; ${logs}`;
  return [{ name: "`runs list` of 1,000 runs / `node -e 0`", value: twokey / bare, limit: 5, unit: "x", basis }];
}

/** @param {Scratch} scratch */
function realLog(scratch) {
  const home = path.join(scratch.home, "seed");
  scratch.write("turns.txt", "");
  scratch.commit();
  const check = 'seq -f "case %g of $(cat turns.txt | tr -d "\\n") is wrong" 100; test "$(wc -l < turns.txt)" -ge 3';
  runToDone(scratch, { worker: "echo turn >> turns.txt", check, iterations: 3, home });
  const file = fs.readdirSync(home, { recursive: true, encoding: "utf8" }).find((name) => name.endsWith("/log.jsonl"));
  return fs.readFileSync(path.join(home, file ?? ""));
}
