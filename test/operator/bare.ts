import fs from "node:fs";
import path from "node:path";
import { findProgram } from "../../packages/process/src/index.ts";
import { Scenario } from "../support/scenario.ts";

export const CHECK = "test -f made.txt";
export const MAKE = "echo made > made.txt";

const TOOLS = ["node", "git", "sh", "cat", "ls", "grep", "cp", "env", "sleep", "seq", "yes", "head", "stty"];

/** A scenario whose PATH has a few tools, and none of this machine's agents. */
export function bare({ tools = [], ...setting } = {}) {
  const scenario = new Scenario({ files: { "README.md": "hello\n" }, worker: MAKE, ...setting });
  const bin = path.join(scenario.top, "bin");
  for (const tool of [...TOOLS, ...tools]) {
    const program = findProgram(tool, { cwd: bin, path: scenario.env.PATH });
    if (!program) throw new Error(`this test needs ${tool}`);
    fs.symlinkSync(program, path.join(bin, tool));
  }
  scenario.env.PATH = bin;
  return scenario;
}
