import { randomInt } from "node:crypto";

// A process can leave its group and lose its parent, so each one carries a mark that its children inherit:
// ten digits for the owner (this process), then eight for the step. Eighteen digits fit in a resource limit.

/** Holds the marks of every enclosing step, joined by colons, so that supervisors can nest. */
export const MARKS_VARIABLE = "TWOKEY_MARKS";

const STEP_DIGITS = 8;
const owner = String(randomInt(1e9, 1e10));
let steps = 0;

/** Names this process in the marks of all that it starts. Store it to call `endProcessesOf` after a crash. */
export function currentOwner(): string {
  return owner;
}

export function isOwner(text: string): boolean {
  return /^\d{10}$/.test(text);
}

export function nextMark(): string {
  return owner + String(++steps).padStart(STEP_DIGITS, "0");
}

export function markedEnv(mark: string): Record<string, string> {
  const outer = process.env[MARKS_VARIABLE];
  return { [MARKS_VARIABLE]: outer ? `${outer}:${mark}` : mark };
}

/** A shell command that sets the soft limit on file locks. Its flag is -w in dash and -x in bash. */
export function setLockLimit(value: string): string {
  return `ulimit -S -w ${value} 2>/dev/null || ulimit -S -x ${value} 2>/dev/null`;
}

/**
 * Wraps a command so that its mark survives `env -i`. Linux no longer enforces the limit on file locks,
 * but still passes it to children and shows it in /proc.
 */
export function markedCommand(mark: string, command: string, args: readonly string[]): [string, readonly string[]] {
  if (process.platform !== "linux") return [command, args];
  return ["/bin/sh", ["-c", `${setLockLimit(mark)}; exec "$@"`, "sh", command, ...args]];
}
