import path from "node:path";
import { UsageError } from "./options.mjs";
import { entriesOf, git } from "./processes.mjs";

/** @import { Options } from "./options.mjs" */

/**
 * @typedef {object} Commit
 * @property {string} id
 * @property {string} parent
 * @property {string} message
 * @property {string} subject
 * @property {string[]} added The paths that its parent lacks.
 * @property {boolean} editsTest It changes or removes a test file that its parent has, if only by adding to it.
 */

// Not twokey's own rules for what is protected: the figure must not move when they do.
const TEST_PATH = /(^|\/)(tests?|specs?|__tests__|__snapshots__|testdata)[/._]|[._-](test|spec)\.\w+$/;
const RUST_TEST_MODULE = /#\[cfg\(test\)\]\s*mod \w+ \{.*/s;

/**
 * The last first-parent commits, oldest first.
 * @param {Options} options
 * @returns {Commit[]}
 */
export function readCommits({ repository, until, count }) {
  const newest = resolve(repository, until);
  const ids = git(repository, ["rev-list", "--first-parent", `--max-count=${count + 1}`, newest])
    .trim()
    .split("\n");
  if (ids.length <= count) {
    throw new UsageError(
      `--commits is ${count}, but only ${ids.length - 1} up to ${until} have a parent to start from`,
    );
  }
  return ids
    .slice(0, count)
    .reverse()
    .map((id) => readCommit(repository, id));
}

/**
 * @param {string} repository
 * @param {string} ref
 */
function resolve(repository, ref) {
  // Git would otherwise look upwards, and read whichever repository holds the folder.
  const here = { GIT_CEILING_DIRECTORIES: path.dirname(repository) };
  try {
    return git(repository, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`], here).trim();
  } catch (error) {
    throw new UsageError(`cannot find ${ref} in ${repository}: ${error instanceof Error ? error.message : error}`);
  }
}

/**
 * @param {string} repository
 * @param {string} id
 * @returns {Commit}
 */
function readCommit(repository, id) {
  const parent = git(repository, ["rev-parse", `${id}^`]).trim();
  const message = git(repository, ["log", "-1", "--no-show-signature", "--format=%B", id, "--"]).trim();
  const paths = (/** @type {string} */ filter) =>
    entriesOf(git(repository, ["diff-tree", "-r", "-z", "--name-only", `--diff-filter=${filter}`, parent, id]));
  const rustTests = (/** @type {string} */ commit, /** @type {string} */ file) =>
    RUST_TEST_MODULE.exec(git(repository, ["cat-file", "blob", `${commit}:${file}`]))?.[0];
  const deleted = paths("D");
  const editsTest = [...paths("MT"), ...deleted].some((file) => {
    if (TEST_PATH.test(file)) return true;
    const before = file.endsWith(".rs") ? rustTests(parent, file) : undefined;
    return before !== undefined && (deleted.includes(file) || before !== rustTests(id, file));
  });
  return { id, parent, message, subject: message.split("\n", 1).join("").trim(), added: paths("A"), editsTest };
}
