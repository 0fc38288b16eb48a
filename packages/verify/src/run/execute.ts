import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { RungResult } from "@twokey/core";
import type { RungFault, TestTally } from "@twokey/core/internal";
import { type Report, readOutput } from "@twokey/ecosystems";
import { totalCounts, withoutTerminalCodes } from "@twokey/ecosystems/internal";
import { excerptText, type ProcessEnd, rewriteLog, runProcess, type Sandbox } from "@twokey/process";
import type { Environment } from "@twokey/workspace/internal";
import { FailureLines } from "./failures.ts";
import { JUNIT_FILES } from "./junit-files.ts";
import { LineSample, signatureOf } from "./signature.ts";

/** Where commands run: the clean room, or the user's own folder. */
export interface Venue {
  root: string;
  /** Where commands start, from `root`. */
  folder: string;
  env: Environment;
  /** The default is `/bin/sh`. */
  shell?: string;
  sandboxFor?(kind: RungName["kind"]): Promise<Sandbox> | undefined;
  /** Turns the project's path into the venue's, and back. */
  toVenue(text: string): string;
  toProject(text: string): string;
  /** In place of `toProject`, for the log. */
  toLog?(text: string): string;
  /** Hides secrets in the output. */
  mask?(text: string): string;
  /** The paths that are in no snapshot, where a check may have left a report. */
  newPaths(): Promise<string[]>;
}

export type RungName = Pick<RungResult, "kind" | "command" | "against">;

export interface Execution extends RungName {
  /** Absent when the command exited 0. */
  fault?: RungFault;
  reports: Report[];
  output: { stdout: string; stderr: string };
  /** The parts of the output that tell of a failure. */
  failures: string;
  lines: string[];
  durationMs: number;
  logPath: string;
}

export interface ExecutionLimits {
  timeoutMs: number;
  signal: AbortSignal;
  logPath: string;
  onLine?(line: string, stream: "stdout" | "stderr"): void;
}

export const RUNS_TESTS: readonly RungName["kind"][] = ["command", "holdout", "probe"];
const EXCERPT = { head: 4_000, tail: 8_000 };
const MOST_NAMED = 30;
const NO_VERDICT: readonly RungFault["code"][] = [
  "timeout",
  "cannot-start",
  "machine-changed",
  "holdout-not-run",
  "stops-at-failure",
  "watch-mode",
  "needs-secrets",
  "threw",
];

/** Runs one command of the contract. Throws only the signal's reason, when it is cancelled. */
export async function execute(
  name: RungName,
  venue: Venue,
  { timeoutMs, signal, logPath, onLine }: ExecutionLimits,
): Promise<Execution> {
  const reader = RUNS_TESTS.includes(name.kind) ? readOutput(venue.root) : undefined;
  const samples = { stdout: new LineSample(), stderr: new LineSample() };
  const failures = { stdout: new FailureLines(), stderr: new FailureLines() };
  const cwd = path.join(venue.root, venue.folder);
  fs.mkdirSync(cwd, { recursive: true });
  const { shell = "/bin/sh" } = venue;
  const { end, stdout, stderr, durationMs } = await runProcess({
    command: shell,
    args: ["-c", venue.toVenue(name.command)],
    cwd,
    env: venue.env,
    sandbox: await venue.sandboxFor?.(name.kind),
    signal,
    timeoutMs,
    logPath,
    keep: EXCERPT,
    onLine(line, stream) {
      reader?.line(line, stream);
      samples[stream].add(line);
      if (reader) failures[stream].add(withoutTerminalCodes(line));
      onLine?.(line, stream);
    },
  });
  const { toProject, toLog = toProject, mask = String } = venue;
  rewriteLog(logPath, (text) => mask(toLog(text)));
  signal.throwIfAborted();
  const readable = (text: string) => mask(toProject(stripVTControlCharacters(text)));
  const lines = [...samples.stdout.lines(), ...samples.stderr.lines()];
  return {
    ...name,
    fault: faultOf(end, timeoutMs, shell),
    reports: reader?.end() ?? [],
    output: { stdout: readable(excerptText(stdout)), stderr: readable(excerptText(stderr)) },
    failures: readable(`${failures.stdout.text}\n${failures.stderr.text}`.trim()),
    lines: lines.map(readable),
    durationMs,
    logPath,
  };
}

/** `fault` is what is wrong with the execution: its own, or one found in it since. */
export function toRung(execution: Execution, fault = execution.fault): RungResult {
  const { kind, command, against, durationMs, logPath, output, lines } = execution;
  const rung = { kind, command, against, durationMs, logPath, tests: tally(execution.reports) };
  if (!fault) return { ...rung, status: "pass" };
  const signature = signatureOf([command, against, fault], lines);
  return { ...rung, status: statusOf(fault), fault, output, failures: execution.failures || undefined, signature };
}

/** A rung that was judged without running anything. */
export function refusal(name: RungName, fault: RungFault): RungResult {
  return { ...name, status: statusOf(fault), fault, durationMs: 0, signature: signatureOf(fault, []) };
}

function statusOf({ code }: RungFault): RungResult["status"] {
  return NO_VERDICT.includes(code) ? "error" : "fail";
}

function faultOf(end: ProcessEnd, timeoutMs: number, shell: string): RungFault | undefined {
  if (end.kind === "exited") return end.code === 0 ? undefined : { code: "exit", exitCode: end.code };
  if (end.kind === "signalled") return { code: "signal", signal: end.signal };
  if (end.kind === "timed-out") return { code: "timeout", afterMs: timeoutMs };
  return { code: "cannot-start", program: shell, ...(end.kind === "not-started" && { cause: end.message }) };
}

export function tally(all: readonly Report[]): TestTally | undefined {
  if (all.length === 0) return undefined;
  // A JUnit file repeats what its runner printed.
  const printed = all.filter(({ runner }) => runner !== JUNIT_FILES);
  const reports = printed.length > 0 ? printed : all;
  const failing = reports.flatMap(({ tests, silentFiles }) => [
    ...silentFiles
      .filter(({ status }) => status === "unloaded")
      .map(({ file }) => `${file ?? "a test file"} (did not load)`),
    ...tests.filter(({ status }) => status === "failed").map(({ name }) => name),
  ]);
  return {
    runners: reports.map(({ runner }) => runner),
    ...totalCounts(reports),
    failing: failing.slice(0, MOST_NAMED),
  };
}
