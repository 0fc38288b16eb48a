import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { COUNTER, generateRepository } from "../large-repository.mjs";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { runToDone } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const PEER = "goaly@0.2.6";
const ROUNDS = 5;
const MANY = 11;
const WORKER = `echo $(($(cat ${COUNTER}) + 1)) > ${COUNTER}`;
/** goaly has no command harness, so a script takes the place of `claude`. Only its worker may edit. */
const CLAUDE = `#!/bin/sh
cat > /dev/null
case "$*" in *acceptEdits*) ${WORKER} ;; esac
echo '{"type":"result","subtype":"success","is_error":false,"session_id":"s1","result":"{\\"veto\\":false}"}'
`;

/**
 * The closest peer, from npm, on the same repository, worker and check.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function peer(scratch) {
  const prefix = path.join(scratch.home, "peer");
  execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", prefix, PEER]);
  const bin = path.join(prefix, "node_modules", ".bin");
  fs.writeFileSync(path.join(bin, "claude"), CLAUDE, { mode: 0o755 });
  scratch.write(".gitignore", ".goaly/\n");
  generateRepository(scratch);

  const round = (/** @type {number} */ iterations) => {
    const check = `read turns < ${COUNTER}; echo "$turns of ${iterations}"; [ "$turns" = ${iterations} ]`;
    const args = ["make the check pass", "--verify-cmd", check, "--max-iterations", String(iterations), "--autonomous"];
    const time = (/** @type {() => unknown} */ run) => {
      scratch.write(COUNTER, "0\n");
      return millisecondsOf(run);
    };
    const home = path.join(scratch.home, "state");
    return {
      ours: time(() => runToDone(scratch, { worker: WORKER, check, iterations, home })),
      theirs: time(() => scratch.run(path.join(bin, "goaly"), args, { PATH: `${bin}:${process.env.PATH}` })),
    };
  };
  samples(2, () => round(1));
  const rounds = samples(ROUNDS, () => ({ one: round(1), many: round(MANY) }));
  /** @type {(name: string, cost: (one: number, many: number) => number) => Figure} */
  const compare = (name, cost) => {
    const of = (/** @type {"ours" | "theirs"} */ side) =>
      median(rounds.map(({ one, many }) => cost(one[side], many[side])));
    const basis = `${of("ours").toFixed(0)} ms against ${of("theirs").toFixed(0)} ms`;
    return { name: `${name}, twokey / goaly`, value: of("ours") / of("theirs"), unit: "x", basis };
  };
  return [
    compare("warm run of one iteration", (one) => one),
    compare("extra iteration", (one, many) => (many - one) / (MANY - 1)),
  ];
}
