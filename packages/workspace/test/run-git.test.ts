import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { currentOwner } from "../../process/src/index.ts";
import { isolatedEnv, runGit } from "../src/git/run-git.ts";
import { tempFolder } from "./project.ts";

/** A `git` of our own, first on the PATH. */
function gitThat(script, env = {}) {
  const cwd = path.join(tempFolder(), "it's $here");
  fs.mkdirSync(cwd);
  fs.writeFileSync(path.join(cwd, "git"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { cwd, env: { PATH: `${cwd}:${process.env.PATH}`, ...env } };
}

test("arguments, variables and the folder reach git as they are", async () => {
  const words = ["", "it's", '"$(exit 3)"', "`x`", "a\nb\n", "\\", "%s", "*", "é", ")"];
  const call = gitThat('printf "%s\\0" "$@" "$ODD" "$(pwd -P)"', { ODD: words.join(" "), "no-name": "x" });

  const output = await runGit(words, call);

  expect(output.toString().split("\0")).toEqual([...words, words.join(" "), call.cwd, ""]);
});

test("a variable of one call does not reach the next", async () => {
  const { cwd, env } = gitThat('printf "%s" "$GIT_DIR"');
  expect(`${await runGit([], { cwd, env: { ...env, GIT_DIR: "first" } })}`).toBe("first");
  expect(`${await runGit([], { cwd, env })}`).toBe("");
});

test("git carries this process's mark, even when the caller hands on another's", async () => {
  const call = gitThat('printf "%s" "$TWOKEY_MARKS"', { TWOKEY_MARKS: "1" });
  expect(`${await runGit([], call)}`).toContain(currentOwner());
});

test("large binary output comes back whole, for calls that run side by side", async () => {
  const call = gitThat('cat "$1"');
  const contents = [0, 1, 65_535, 3_000_000, 7, 8].map((size) => Buffer.alloc(size, `\0\xff${size}\n`, "latin1"));
  for (const [name, bytes] of contents.entries()) fs.writeFileSync(path.join(call.cwd, `${name}`), bytes);

  const outputs = await Promise.all(contents.map((_, name) => runGit([`${name}`], call)));

  expect(outputs.map((output, place) => output.equals(contents[place]))).toEqual(contents.map(() => true));
});

test.for([
  ["echo out; echo 'hint: first' >&2; echo 'fatal: no such thing' >&2; exit 128", "git show failed: no such thing"],
  ["exit 3", "git show failed: it ended with exit code 3"],
  ["echo half; kill -9 $$", "git show failed"],
])("a failure names its cause: %s", async ([script, message]) => {
  await expect(runGit(["show"], gitThat(script))).rejects.toThrow(message);
});

test("a git that is missing, or a folder that is, reads as one that could not be started", async () => {
  const cwd = tempFolder();
  await expect(runGit(["show"], { cwd, env: { PATH: cwd } })).rejects.toThrow("git could not be started");
  const gone = { cwd: path.join(cwd, "gone"), env: isolatedEnv() };
  await expect(runGit(["show"], gone)).rejects.toThrow("git could not be started");
});
