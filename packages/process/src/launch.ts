import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { execa } from "execa";
import { findProgram } from "./find-program.ts";
import type { StreamName } from "./output/capture.ts";
import { markedCommand, markedEnv, nextMark } from "./tree/marks.ts";
import type { Selector } from "./tree/selector.ts";
import { ensureWatchdog } from "./tree/watchdog.ts";

export interface Invocation {
  command: string;
  args?: readonly string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Readonly<Record<string, string | undefined>>;
  /** Stdin holds this and then ends. */
  input?: string;
}

export type Exit = { kind: "exited"; code: number } | { kind: "signalled"; signal: NodeJS.Signals };

export interface Child {
  tree: Required<Selector>;
  exit: Promise<Exit>;
  streams: Readable[];
}

/** Starts a marked process in a group of its own. Throws an error that names the cause when it cannot. */
export async function launch(
  invocation: Invocation,
  onOutput: (stream: StreamName, chunk: Buffer) => void,
): Promise<Child> {
  assertRunnable(invocation);
  ensureWatchdog();
  const { command, args = [], cwd, env, input = "" } = invocation;
  const mark = nextMark();
  const subprocess = execa(...markedCommand(mark, command, args), {
    cwd,
    env: { ...env, ...markedEnv(mark) },
    extendEnv: false,
    input,
    detached: true,
    buffer: false,
    reject: false,
  });
  if (subprocess.pid === undefined) throw new Error((await subprocess).originalMessage);
  subprocess.stdout.on("data", (chunk) => onOutput("stdout", chunk));
  subprocess.stderr.on("data", (chunk) => onOutput("stderr", chunk));
  // Settle on `exit`, not `close`: a grandchild can hold the pipes open forever.
  const exit = new Promise<Exit>((settle) => {
    subprocess.once("exit", (code, signal) =>
      settle(signal ? { kind: "signalled", signal } : { kind: "exited", code: code ?? 1 }),
    );
  });
  return { tree: { mark, group: subprocess.pid }, exit, streams: [subprocess.stdout, subprocess.stderr] };
}

/** Behind the marking shell, these faults would look like a program that ran and exited 126 or 127. */
function assertRunnable({ command, cwd, env }: Invocation): void {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`there is no folder ${cwd} to run in`);
  if (findProgram(command, { cwd, path: env.PATH })) return;
  if (!command.includes("/")) throw new Error(`${command} is not on PATH`);
  throw new Error(`${command} ${existsSync(resolve(cwd, command)) ? "is not an executable file" : "does not exist"}`);
}
