import { generateRepository, resetAndTimeStatus } from "../large-repository.mjs";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { CLI } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const ROUNDS = 7;

/**
 * What the hook adds to an agent's session in the large repository, when nothing has changed.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function hook(scratch) {
  scratch.write("twokey.yml", "verify-cmd: exit 1\n");
  generateRepository(scratch);
  scratch.run(process.execPath, [CLI, "trust"]);
  let sessions = 0;
  const time = (/** @type {string} */ hook_event_name) =>
    millisecondsOf(() => {
      const event = JSON.stringify({ session_id: `${sessions}`, hook_event_name });
      const reply = scratch.run("sh", ["-c", 'echo "$0" | "$@" hook claude', event, process.execPath, CLI]);
      if (reply !== "") throw new Error(`the hook did not pass in silence: ${reply}`);
    });
  const first = time("SessionStart");
  const rounds = samples(ROUNDS, () => {
    sessions += 1;
    return { status: median(resetAndTimeStatus(scratch)), start: time("SessionStart"), stop: time("Stop") };
  });
  const of = (/** @type {"status" | "start" | "stop"} */ part) => median(rounds.map((round) => round[part]));
  const ratio = (/** @type {"start" | "stop"} */ part) => `${(of(part) / of("status")).toFixed(1)} x \`git status\``;
  return [
    { name: "hook at a stop, on an unchanged tree", value: of("stop"), limit: 1000, unit: "ms", basis: ratio("stop") },
    {
      name: "hook at a session's start",
      value: of("start"),
      unit: "ms",
      basis: `${ratio("start")}; ${first.toFixed(0)} ms for a project's first`,
    },
  ];
}
