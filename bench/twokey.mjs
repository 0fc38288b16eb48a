import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @import { Scratch } from "./scratch.mjs" */

/** `TWOKEY_BIN` names another build to measure, such as a release. */
export const CLI = process.env.TWOKEY_BIN
  ? path.resolve(process.env.INIT_CWD ?? "", process.env.TWOKEY_BIN)
  : fileURLToPath(new URL("../apps/cli/dist/main.js", import.meta.url));

const ACCEPT = `echo '{"verdict":"accept","findings":[]}'`;

/**
 * @typedef {object} Scenario
 * @property {string} worker A shell command.
 * @property {string} check A shell command.
 * @property {number} iterations How many turns the worker needs.
 * @property {readonly string[]} [flags]
 * @property {string} [home] A state folder to use again, whose pool is warm.
 * @property {readonly string[]} [nodeFlags]
 */

/**
 * A whole run, by default with a state folder of its own. Throws unless it is DONE after the expected number of iterations.
 * @param {Scratch} scratch
 * @param {Scenario} scenario
 */
export function runToDone(scratch, { worker, check, iterations, flags = [], home, nodeFlags = [] }) {
  const agent = `if [ "$TWOKEY_ROLE" = worker ]; then ${worker}; else ${ACCEPT}; fi`;
  const args = [
    ...["run", "make the check pass", "--verify-cmd", check, "--max-iterations", String(iterations)],
    ...["--harness", "command", "--agent-cmd", agent, "--autonomous", "--json", ...flags],
  ];
  const TWOKEY_HOME = home ?? fs.mkdtempSync(path.join(scratch.home, "state-"));
  const result = JSON.parse(scratch.run(process.execPath, [...nodeFlags, CLI, ...args], { TWOKEY_HOME }));
  if (result.iterations !== iterations) throw new Error(`the run took ${result.iterations} turns, not ${iterations}`);
  return result;
}
