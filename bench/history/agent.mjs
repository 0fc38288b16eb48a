// Usage: node agent.mjs JOB   Plays the role in TWOKEY_ROLE for one commit, with the prompt on stdin.
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { escapeGlob } from "./escape-glob.mjs";
import { git } from "./processes.mjs";

/** @import { Commit } from "./commits.mjs" */
/** @typedef {{ gitDir: string, commit: Commit }} Job */
/** @typedef {{ path: string, test?: string, failed: string }} Question */

const IN_QUESTION = /^# In question$.*?^<<<(?<nonce>\w+)[^\n]*\n(?<lines>.*?)^\k<nonce>>>>/gms;

const jobFile = process.argv[2] ?? "";
/** @type {Job} */
const { gitDir, commit } = JSON.parse(fs.readFileSync(jobFile, "utf8"));
const prompt = await text(process.stdin);
const role = process.env.TWOKEY_ROLE;

if (role === "worker") writeTree();
else if (role === "arbiter") console.log(JSON.stringify({ allow: readQuestions().map(allow) }));
else if (role === "approver") console.log(JSON.stringify({ verdict: "accept", findings: [] }));
else throw new Error(`a replay has no script for the role ${role}`);

/** Through an index of its own, so that only files change, as they do under an agent's edits. */
function writeTree() {
  const variables = { GIT_DIR: gitDir, GIT_WORK_TREE: ".", GIT_INDEX_FILE: path.join(jobFile, "..", "index") };
  git(".", ["read-tree", commit.parent], variables);
  git(".", ["update-index", "-q", "--refresh"], variables);
  git(".", ["read-tree", "--reset", "-u", commit.id], variables);
  console.log("Made the change.");
}

/** @returns {Question[]} */
function readQuestions() {
  const lines = [...prompt.matchAll(IN_QUESTION)].at(-1)?.groups?.lines;
  if (lines === undefined) throw new Error('the prompt has no fenced block under "# In question"');
  return lines
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => JSON.parse(line));
}

/** @param {Question} question */
function allow({ path: file, test, failed }) {
  return {
    path: file === "" ? "**" : escapeGlob(file),
    tests: typeof test === "string" ? [test] : undefined,
    how: failed === "gone" ? "remove" : "change",
    because: commit.subject,
  };
}
