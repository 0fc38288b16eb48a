import fs from "node:fs";
import { Clone } from "../history/clone.mjs";
import { readCommits } from "../history/commits.mjs";
import { parseOptions, UsageError } from "../history/options.mjs";
import { replay } from "../history/replay.mjs";
import { describe, figuresOf } from "../history/report.mjs";
import { Scratch } from "../scratch.mjs";
import { CLI } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Replay } from "../history/replay.mjs" */

/**
 * How much real work twokey lets through: a repository's last commits, each as a run whose worker makes that commit.
 * @param {string[]} args
 * @returns {Figure[]}
 */
export function history(args) {
  const options = parseOptions(args);
  const { repository, testCommand, setup, json, keep } = options;
  if (!fs.existsSync(CLI)) throw new UsageError(`there is no CLI at ${CLI}; build it, or set TWOKEY_BIN`);
  const commits = readCommits(options);
  const scratch = new Scratch();
  /** @type {Replay[]} */
  const replays = [];
  const record = { repository, testCommand, setup, count: commits.length, kept: keep ? scratch.home : null, replays };
  const save = () => json !== undefined && fs.writeFileSync(json, `${JSON.stringify(record, null, 2)}\n`);
  try {
    const clone = new Clone(repository, scratch.project, setup);
    save();
    for (const commit of commits) {
      const replayed = replay(commit, { clone, home: scratch.home, testCommand });
      replays.push(replayed);
      console.log(describe(replayed));
      save();
    }
    return figuresOf(replays);
  } finally {
    if (keep) console.error(`Kept ${scratch.home}`);
    else scratch.remove();
  }
}
