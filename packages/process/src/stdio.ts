import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
  mkdtempSync,
  openSync,
  readdirSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";

// What Node calls a pipe is a socket, and Linux cannot reopen a socket by name: `echo failed > /dev/stderr` and
// `cat /dev/stdin` work in a terminal and would fail here. So a child gets a real file and real pipes.

export interface Pipe {
  reader: number;
  writer: number;
}

/** File descriptors, with no name left on disk. */
export interface Stdio {
  /** Absent when the input is not known beforehand. */
  stdin?: number;
  stdout: Pipe;
  stderr: Pipe;
}

// Making pipes takes a process, so each one makes enough for several steps.
const PIPES_PER_BATCH = 16;
const spare: Pipe[] = [];

/** Undefined where Node's sockets have to do: off Linux, or without `mkfifo` and a temporary folder. */
export function openStdio(input: string | undefined): Stdio | undefined {
  if (process.platform !== "linux") return undefined;
  try {
    if (spare.length === 0) spare.push(...makePipes());
    const stdin = input === undefined ? undefined : openInput(input);
    const [stdout, stderr] = spare.splice(0, 2);
    return stdout && stderr && { stdin, stdout, stderr };
  } catch {
    return undefined;
  }
}

/** Closes the ends that the child now holds, so that the pipes end when its copies close. */
export function closeChildEnds({ stdin, stdout, stderr }: Stdio): void {
  for (const fd of [stdin, stdout.writer, stderr.writer]) if (fd !== undefined) closeSync(fd);
}

const readBuffer = Buffer.allocUnsafe(64 * 1024);

/** Every read reuses one buffer, so a flood makes no garbage. `onChunk` must copy what it keeps. */
export function readPipe({ reader }: Pipe, onChunk: (chunk: Buffer) => void): Socket {
  const callback = (length: number) => {
    onChunk(readBuffer.subarray(0, length));
    return true;
  };
  const options = { fd: reader, writable: false, onread: { buffer: readBuffer, callback } };
  return new Socket(options);
}

function makePipes(): Pipe[] {
  const folder = mkdtempSync(join(tmpdir(), "twokey-pipes-"));
  try {
    const paths = Array.from({ length: PIPES_PER_BATCH }, (_, index) => join(folder, String(index)));
    execaSync("mkfifo", paths, { stdio: "ignore" });
    return paths.map((path) => ({
      reader: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
      writer: openSync(path, constants.O_WRONLY),
    }));
  } finally {
    // Not `rmSync`: while the last stat was of a pipe, Node's loader follows no links, which breaks a later `import()`.
    for (const name of readdirSync(folder)) unlinkSync(join(folder, name));
    rmdirSync(folder);
  }
}

function openInput(input: string): number {
  if (input === "") return openSync("/dev/null", "r");
  const path = join(tmpdir(), `twokey-input-${randomUUID()}`);
  try {
    writeFileSync(path, input, { flag: "wx", mode: 0o600 });
    return openSync(path, "r");
  } finally {
    unlinkSync(path);
  }
}
