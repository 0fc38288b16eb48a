import { findProgram } from "@twokey/process";
import { programOf } from "./program-of.ts";

/** Why a shell command cannot start an agent, as far as can be told without running it. */
export function diagnoseCommand(command: string, cwd: string): string | undefined {
  if (command.trim() === "") return "the agent command is empty: give the command that starts your agent";
  const program = programOf(command);
  if (program === undefined || findProgram(program, { cwd, path: process.env.PATH })) return undefined;
  return program.includes("/")
    ? `the agent command runs ${program}, which is missing or not executable: correct the path, or run chmod +x on it`
    : `the agent command runs ${program}, which is not on PATH: install it, or give its full path`;
}
