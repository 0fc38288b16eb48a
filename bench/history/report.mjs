import { stripVTControlCharacters } from "node:util";

/** @import { Figure } from "../figures.mjs" */
/** @import { Outcome, Replay } from "./replay.mjs" */

/** @type {Record<Outcome, string>} */
const WORDS = {
  unattended: "DONE unattended",
  approved: "DONE after one approval",
  refused: "refused",
  "not-replayable": "not replayable",
};

/**
 * One line on a commit, and under it the cause of anything but an unattended DONE.
 * @param {Replay} replay
 */
export function describe(replay) {
  const { commit, subject, outcome, reason, approval, amendments, evidence, iterations, seconds } = replay;
  const facts = [
    `${seconds} s`,
    iterations !== null && `iterations: ${iterations}`,
    evidence !== null && `evidence: ${evidence}`,
    amendments.length > 0 && `amendments: ${amendments.length}`,
    replay.editsTest && "edits a test",
  ];
  const causes = [
    replay.setupFailure !== null && `setup failed: ${ending(replay.setupFailure)}`,
    approval !== null && `asked for approval: ${approval}`,
    reason !== null && `${reason.code}: ${reason.message}`,
    replay.testFailure !== null && `the tests fail without twokey: ${ending(replay.testFailure)}`,
  ];
  return [`${commit.slice(0, 8)} ${WORDS[outcome]} (${facts.filter(Boolean).join(", ")}) ${subject}`, ...causes]
    .filter((line) => line !== false)
    .map((line) => stripVTControlCharacters(line).replace(/[\s\p{Cc}]+/gu, " "))
    .join("\n    ");
}

/**
 * Commits whose own tests fail are left out of the shares, and counted in the basis.
 * @param {readonly Replay[]} replays
 * @returns {Figure[]}
 */
export function figuresOf(replays) {
  /** @type {(name: string, among: readonly Replay[], outcomes: Outcome[]) => Figure} */
  const share = (name, among, outcomes) => {
    const total = among.filter(({ outcome }) => outcome !== "not-replayable").length;
    const count = among.filter(({ outcome }) => outcomes.includes(outcome)).length;
    const basis = `${count} of ${total}; ${among.length - total} more not replayable`;
    return { name, value: total === 0 ? 0 : (100 * count) / total, unit: "%", basis, isFloor: true };
  };
  const editing = replays.filter(({ editsTest }) => editsTest);
  return [
    { ...share("commits DONE unattended", replays, ["unattended"]), limit: 97 },
    { ...share("commits DONE with at most one approval", replays, ["unattended", "approved"]), limit: 100 },
    ...(editing.length > 0 ? [share("commits that edit a test, DONE unattended", editing, ["unattended"])] : []),
  ];
}

/** @param {string} output */
function ending(output) {
  return output.length > 300 ? `...${output.slice(-300)}` : output;
}
