import { finished } from "node:stream/promises";
import { type Child, type Exit, type Invocation, launch } from "./launch.ts";
import { type Interruption, type Limits, watchLimits } from "./limits.ts";
import { type Capture, type CaptureOptions, captureOutput } from "./output/capture.ts";
import { type Excerpt, excerptText } from "./output/excerpt.ts";
import { enclose } from "./sandbox/enclose.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";
import { killTree, terminateTree } from "./tree/end-tree.ts";
import { guardGroup } from "./tree/watchdog.ts";

export interface ProcessOptions extends Invocation, Limits, CaptureOptions {
  /** If it cannot be set up, the program is `not-started`. It never runs without. */
  sandbox?: Sandbox;
}

export type ProcessEnd = Exit | Interruption | { kind: "not-started"; message: string };

export interface ProcessResult {
  end: ProcessEnd;
  stdout: Excerpt;
  stderr: Excerpt;
  durationMs: number;
}

const DRAIN_MS = 500;

/** Runs a program to its end. Never throws. When it resolves, nothing that the program started is alive. */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  if (options.sandbox) return runEnclosed({ ...options, sandbox: undefined }, options.sandbox);
  const began = performance.now();
  const output = captureOutput(options);
  const end = await supervise(options, output);
  return { end, ...output.finish(), durationMs: Math.round(performance.now() - began) };
}

async function runEnclosed(options: ProcessOptions, sandbox: Sandbox): Promise<ProcessResult> {
  const enclosure = await enclose(options, sandbox).catch((error: Error) => error.message);
  if (typeof enclosure === "string")
    return { end: { kind: "not-started", message: enclosure }, ...captureOutput(options).finish(), durationMs: 0 };
  const result = await runProcess({ ...options, ...enclosure.invocation });
  const hasFailed = result.end.kind === "exited" && !enclosure.hasArrived();
  await enclosure.close();
  const message = excerptText(result.stderr).trim().split("\n")[0] || `${sandbox.kind} ended before the command began`;
  return hasFailed ? { ...result, end: { kind: "not-started", message } } : result;
}

async function supervise(options: ProcessOptions, output: Capture): Promise<ProcessEnd> {
  if (options.signal?.aborted) return { kind: "cancelled" };
  const limits = watchLimits(options);
  const child = await launch(options, (stream, chunk) => {
    limits.noteOutput();
    output.write(stream, chunk);
  }).catch((error: Error) => error.message);
  const end: ProcessEnd =
    typeof child === "string" ? { kind: "not-started", message: child } : await seeOut(child, limits.reached);
  limits.release();
  return end;
}

async function seeOut(child: Child, interrupted: Promise<Interruption>): Promise<Exit | Interruption> {
  const unguard = guardGroup(child.tree.group);
  const end = await Promise.race([child.exit, interrupted]);
  // Strays of a program that ended by itself get no grace: they could use it to edit files.
  if (end.kind === "cancelled" || end.kind === "timed-out") await terminateTree(child.tree);
  await killTree(child.tree);
  unguard();
  await drain(child);
  return end;
}

/**
 * Waits for the last of the output, and for the child to be reaped. With the tree dead both come at once;
 * the limit is for a pipe that was handed to an outside process.
 */
async function drain({ streams, exit }: Child): Promise<void> {
  const ends = streams.map((stream) => finished(stream, { writable: false }));
  await new Promise<void>((resolve) => {
    // Timers run before reads, so after a stall of the event loop the pipes get one more turn.
    const timer = setTimeout(() => setImmediate(resolve), DRAIN_MS);
    Promise.allSettled([exit, ...ends]).then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
  for (const stream of streams) stream.destroy();
}
