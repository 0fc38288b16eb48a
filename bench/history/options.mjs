import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

export const USAGE = `npm run bench -- history PATH "TEST COMMAND" [options]
  --commits N   how many first-parent commits to replay (default: 10)
  --until REF   the newest of them (default: HEAD)
  --setup CMD   installs dependencies in the clone, at first and when a manifest or lockfile differs
  --json FILE   write a record of each commit there
  --keep        keep the clone, twokey's state and the logs`;

/** A fault in what was asked for, which is reported without a stack. */
export class UsageError extends Error {}

/** @typedef {ReturnType<typeof parseOptions>} Options */

/** @param {string[]} args */
export function parseOptions(args) {
  const { values, positionals } = parse(args);
  const [repository, testCommand] = positionals;
  if (!repository || !testCommand?.trim() || positionals.length > 2) {
    throw new UsageError("history takes a repository's path and its test command, which must be one argument");
  }
  if (!/^[1-9]\d*$/.test(values.commits)) {
    throw new UsageError(`--commits takes a whole number of 1 or more, not "${values.commits}"`);
  }
  const json = values.json === undefined ? undefined : fromCaller(values.json);
  if (json !== undefined && !fs.existsSync(path.dirname(json))) {
    throw new UsageError(`the folder for --json does not exist: ${path.dirname(json)}`);
  }
  const { until, setup, keep } = values;
  return { repository: fromCaller(repository), testCommand, count: Number(values.commits), until, setup, json, keep };
}

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        commits: { type: "string", default: "10" },
        until: { type: "string", default: "HEAD" },
        setup: { type: "string" },
        json: { type: "string" },
        keep: { type: "boolean", default: false },
      },
    });
  } catch (error) {
    throw new UsageError(error instanceof Error ? error.message : String(error));
  }
}

/**
 * `npm run` moves to the package's folder, and leaves the caller's in `INIT_CWD`.
 * @param {string} file
 */
function fromCaller(file) {
  return path.resolve(process.env.INIT_CWD ?? "", file);
}
