import fs from "node:fs";
import path from "node:path";
import { millisecondsOf } from "./timing.mjs";
import { runToDone } from "./twokey.mjs";

/** @import { Scratch } from "./scratch.mjs" */

/** @param {Scratch} scratch */
export function begin(scratch) {
  scratch.write("README.md", "A project.\n");
  scratch.commit();
}

/**
 * A whole run of independent tasks, each of whose agents waits and then writes one file.
 * @param {Scratch} scratch
 * @param {{ tasks: number, seconds: number, concurrency: number, flags?: string[] }} size
 */
export function timePlan(scratch, { tasks: count, seconds, concurrency, flags = [] }) {
  scratch.run("git", ["clean", "--force", "--quiet"]);
  const phases = Array.from({ length: count }, (_, place) => {
    const [id, file] = [`t${place}`, `t${place}.txt`];
    return { id, goal: `write ${file}`, verify: `test -s ${file}`, owns: [file], dependsOn: [] };
  });
  const plan = path.join(scratch.home, "plan.json");
  fs.writeFileSync(plan, JSON.stringify({ phases }));
  const scenario = {
    worker: `sleep ${seconds}; echo "$TWOKEY_TASK" > "$TWOKEY_TASK.txt"`,
    check: `[ "$(cat t*.txt | wc -l)" -eq ${count} ]`,
    iterations: count,
    flags: ["--plan-file", plan, "--mode", "batch", "--concurrency", String(concurrency), ...flags],
  };
  return millisecondsOf(() => runToDone(scratch, scenario));
}
