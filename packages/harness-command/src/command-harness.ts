import { findProgram, type Harness, runCli } from "@twokey/harness-kit";
import { programOf } from "./program-of.ts";

/**
 * Makes a shell command an agent: the prompt on stdin, the reply on stdout, and a non-zero exit as a crash.
 * It cannot enforce `access: "read"`; that is left to the command and to the folder it is given.
 */
export function commandHarness(command: string): Harness {
  return {
    name: "command",
    diagnose: async ({ cwd }) => diagnose(command, cwd),
    run: (request) => runCli({ name: "the agent command", command: "/bin/sh", args: () => ["-c", command] }, request),
  };
}

function diagnose(command: string, cwd: string): string | undefined {
  if (command.trim() === "") return "the agent command is empty: give the command that starts your agent";
  const program = programOf(command);
  if (program === undefined || findProgram(program, { cwd, path: process.env.PATH })) return undefined;
  return program.includes("/")
    ? `the agent command runs ${program}, which is missing or not executable: correct the path, or run chmod +x on it`
    : `the agent command runs ${program}, which is not on PATH: install it, or give its full path`;
}
