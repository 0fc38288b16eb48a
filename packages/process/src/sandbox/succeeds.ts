import { execa } from "execa";

/** Runs a short command of our own, without output, and says whether it exited 0. Never throws. */
export async function succeeds(program: string, args: readonly string[], timeout?: number): Promise<boolean> {
  return !(await execa(program, args, { stdio: "ignore", timeout, reject: false })).failed;
}
