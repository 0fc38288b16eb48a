import { spawn } from "node:child_process";

/** Runs a short command of our own, without output, and says whether it exited 0. Never throws. */
export function succeeds(program: string, args: readonly string[], timeout?: number): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    spawn(program, args, { stdio: "ignore", timeout })
      .on("error", reject)
      .on("exit", (code) => resolve(code === 0));
  }).catch(() => false);
}
