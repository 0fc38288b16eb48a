import { closeSync, existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { execa, type Subprocess } from "execa";
import { findProgram } from "./find-program.ts";
import type { StreamName } from "./output/capture.ts";
import { closeChildEnds, openStdio, readPipe } from "./stdio.ts";
import { markedCommand, markedEnv, nextMark } from "./tree/marks.ts";
import type { Selector } from "./tree/selector.ts";
import { ensureWatchdog } from "./tree/watchdog.ts";

export interface Invocation {
  command: string;
  args?: readonly string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Readonly<Record<string, string | undefined>>;
  /** Stdin holds this and then ends. A stream keeps it open for a conversation, until the stream ends. */
  input?: string | Readable;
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
  const stdio = openStdio(typeof input === "string" ? input : undefined);
  const child = execa(...markedCommand(mark, command, args), {
    cwd,
    env: { ...env, ...markedEnv(mark) },
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
    stdin: stdio?.stdin === undefined ? "pipe" : descriptor(stdio.stdin),
    stdout: stdio ? descriptor(stdio.stdout.writer) : "pipe",
    stderr: stdio ? descriptor(stdio.stderr.writer) : "pipe",
  });
  if (stdio) closeChildEnds(stdio);
  if (child.pid === undefined) {
    for (const pipe of stdio ? [stdio.stdout, stdio.stderr] : []) closeSync(pipe.reader);
    throw new Error(`${command} did not start: ${(await child).originalMessage}`);
  }

  // A program may exit without reading its input.
  const stdin = child.stdin?.on("error", () => {});
  if (typeof input === "string") stdin?.end(input);
  else if (stdin) input.pipe(stdin);
  const streams = (["stdout", "stderr"] as const).flatMap((name) => {
    const onChunk = (chunk: Buffer) => onOutput(name, chunk);
    return (stdio ? readPipe(stdio[name], onChunk) : child[name]?.on("data", onChunk)) ?? [];
  });
  return { tree: { mark, group: child.pid }, exit: exitOf(child), streams };
}

/** Settles on `exit`, not `close`: a grandchild can hold the pipes open forever. */
function exitOf(child: Pick<Subprocess, "once">): Promise<Exit> {
  return new Promise((settle) => {
    child.once("exit", (code, signal) => {
      settle(signal ? { kind: "signalled", signal } : { kind: "exited", code: code ?? 1 });
    });
  });
}

/** Behind the marking shell, a missing program would look like one that ran and exited 127. */
export function assertRunnable({ command, args = [], cwd, env }: Invocation): void {
  if (args.some((arg) => arg.includes("\0"))) throw new Error(`an argument of ${command} holds a null byte`);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`there is no folder ${cwd} to run in`);
  if (findProgram(command, { cwd, path: env.PATH })) return;
  if (!command.includes("/")) throw new Error(`${command} is not on PATH`);
  throw new Error(`${command} ${existsSync(resolve(cwd, command)) ? "is not an executable file" : "does not exist"}`);
}

/** execa takes any file descriptor, but its types allow only those below ten. */
function descriptor(fd: number): 9 {
  return fd as 9;
}
