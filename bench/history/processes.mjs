import { spawnSync } from "node:child_process";
import path from "node:path";

/** The default of twokey's `--verify-timeout`, so that a command has as long outside a run as inside one. */
const SHELL_TIMEOUT_MS = 600_000;
const KEPT_OUTPUT = 4000;
/** These would point git at another repository, or tell the project's scripts that they are twokey's. */
const WITHHELD = /^(GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY)$|npm_(package|lifecycle)_)/;

/** The user's variables, since toolchains and package caches need them. */
const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name))),
  // `npm run` adds twokey's own test runner and compiler, which would stand in for a project's missing ones.
  PATH: (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => !folder.endsWith(path.join("node_modules", ".bin")))
    .join(path.delimiter),
};

/** @typedef {{ cwd?: string, variables?: Record<string, string>, timeout?: number }} SpawnOptions */

/**
 * @param {string} program
 * @param {readonly string[]} args
 * @param {SpawnOptions} options
 */
export function spawn(program, args, { variables, ...options }) {
  const env = { ...ENVIRONMENT, ...variables };
  return spawnSync(program, args, { ...options, env, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
}

/**
 * Git's output. Throws unless it exits 0.
 * @param {string} folder
 * @param {readonly string[]} args
 * @param {Record<string, string>} [variables]
 */
export function git(folder, args, variables) {
  const { status, error, stdout, stderr } = spawn("git", ["-C", folder, ...args], { variables });
  if (status === 0) return stdout;
  throw error ?? new Error(`git ${args[0]} failed: ${stderr.trim()}`);
}

/**
 * The entries of output that git wrote under `-z`.
 * @param {string} output
 */
export function entriesOf(output) {
  return output.split("\0").slice(0, -1);
}

/**
 * Runs a shell command. Gives null if it exits 0, and otherwise the end of its output and how it ended.
 * @param {string} cwd
 * @param {string} command
 */
export function failureOf(cwd, command) {
  const { status, signal, error, stdout, stderr } = spawn("sh", ["-c", command], { cwd, timeout: SHELL_TIMEOUT_MS });
  if (status === 0) return null;
  const output = [stdout, stderr].map((text) => text?.slice(-KEPT_OUTPUT) ?? "").join("");
  return `${output}\n${error?.message ?? signal ?? `exit ${status}`}`;
}
