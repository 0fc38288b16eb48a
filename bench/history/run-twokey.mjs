import fs from "node:fs";
import path from "node:path";
import { CLI } from "../twokey.mjs";
import { spawn } from "./processes.mjs";

/** @import { Job } from "./agent.mjs" */
/** @import { Commit } from "./commits.mjs" */

/** @typedef {{ code: string, message: string }} Reason */
/**
 * @typedef {object} Result What a replay reads of `twokey run --json`.
 * @property {string} [runId]
 * @property {string} [status]
 * @property {Reason | null} [reason]
 * @property {number} [iterations]
 * @property {unknown[]} [amendments]
 * @property {{ level: string } | null} [evidence]
 * @property {unknown[]} [checks]
 */

const AGENT = path.join(import.meta.dirname, "agent.mjs");

/**
 * Runs twokey with a commit's message as the goal, and approves once if it asks.
 * @param {Commit} commit
 * @param {{ project: string, home: string, testCommand: string }} where
 * @returns {{ result: Result, approval: string | null }}
 */
export function runTwokey(commit, { project, home, testCommand }) {
  const folder = path.join(home, "commits", commit.id);
  const [goalFile, jobFile] = [path.join(folder, "goal.txt"), path.join(folder, "job.json")];
  /** @type {Job} */
  const job = { gitDir: path.join(project, ".git"), commit };
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(goalFile, commit.message);
  fs.writeFileSync(jobFile, JSON.stringify(job));

  const run = (/** @type {string} */ name, /** @type {string[]} */ args) => {
    const variables = { TWOKEY_HOME: path.join(home, "state") };
    const output = spawn(process.execPath, [CLI, "run", ...args, "--json"], { cwd: project, variables });
    if (output.error) throw output.error;
    fs.writeFileSync(path.join(folder, `${name}.json`), output.stdout);
    fs.writeFileSync(path.join(folder, `${name}.log`), output.stderr);
    return resultOf(output);
  };
  const first = run("run", [
    ...["--goal-file", goalFile, "--verify-cmd", testCommand, "-d"],
    ...["--harness", "command", "--agent-cmd", [process.execPath, AGENT, jobFile].map(quote).join(" ")],
  ]);
  if (first.reason?.code !== "needs-approval") return { result: first, approval: null };
  return { result: run("resume", ["--resume", String(first.runId), "--approve"]), approval: first.reason.message };
}

/**
 * @param {{ stdout: string, stderr: string }} output
 * @returns {Result}
 */
function resultOf({ stdout, stderr }) {
  try {
    const printed = JSON.parse(stdout);
    return printed.error ? { reason: printed.error } : printed;
  } catch {
    return { reason: { code: "no-result", message: `twokey printed no JSON: ${stderr.slice(-2000)}` } };
  }
}

/** @param {string} word */
function quote(word) {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
