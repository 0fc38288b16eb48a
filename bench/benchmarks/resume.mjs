import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { CLI, runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const EVENTS = 100_000;
const ROUNDS = 5;
const RESUME = `"$0" "$1" --resume last --max-iterations 1 --json | grep -cE '"(max-iterations|repeated-failure|only-green-in-place)"'`;
const PARSE =
  'for (const line of require("fs").readFileSync(process.argv[1], "utf8").trim().split("\\n")) JSON.parse(line)';

/**
 * What a long log adds to a resume, beside what it adds to a program that only parses its JSON.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function resume(scratch) {
  scratch.write("turns.txt", "0\n");
  scratch.commit();
  const home = path.join(scratch.home, "state");
  const scenario = {
    worker: 'echo "$TWOKEY_ITERATION" > turns.txt',
    check: "cat turns.txt; grep -qx 2 turns.txt",
    iterations: 2,
    home,
  };
  const { logPath } = runToDone(scratch, scenario);
  const events = fs
    .readFileSync(logPath, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).event);
  const [first, second] = events.flatMap(({ type }, place) => (type === "turn.started" ? place : []));
  const red = events.slice(first, second);
  const treeOf = (/** @type {number} */ round) => round.toString(16).padStart(40, "0");
  const repeats = Array.from({ length: Math.ceil(EVENTS / red.length) }, (_, round) =>
    red.map((event) => ("tree" in event ? { ...event, tree: treeOf(round) } : event)),
  );

  // The run is cut off after its last red iteration, and resumed with none to spare, so it stops as soon as it decides.
  const [short, long] = [[], repeats.flat()].map((more) => logOf([...events.slice(0, first), ...more, ...red]));
  const time = (text = "") => {
    fs.writeFileSync(logPath, text, { flush: true });
    const parse = millisecondsOf(() => scratch.run(process.execPath, ["-e", PARSE, logPath]));
    return {
      parse,
      run: millisecondsOf(() => scratch.run("sh", ["-c", RESUME, process.execPath, CLI], { TWOKEY_HOME: home })),
    };
  };
  const rounds = samples(ROUNDS, () => ({ few: time(short), many: time(long) }));
  const extra = (/** @type {"parse" | "run"} */ key) => median(rounds.map(({ few, many }) => many[key] - few[key]));
  const basis = `${extra("run").toFixed(0)} ms against ${extra("parse").toFixed(0)} ms`;
  return [
    {
      name: "resuming 100,000 events / parsing their JSON",
      value: extra("run") / extra("parse"),
      limit: 3,
      unit: "x",
      basis,
    },
  ];
}

/** @param {readonly unknown[]} events */
function logOf(events) {
  let hash = "";
  const lines = events.map((event, place) => {
    const body = JSON.stringify({ v: 1, seq: place + 1, event }).slice(0, -1);
    hash = createHash("sha256").update(hash).update(body).digest("hex");
    return `${body},"hash":"${hash}"}\n`;
  });
  return lines.join("");
}
