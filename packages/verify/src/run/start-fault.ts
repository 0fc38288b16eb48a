import type { RungFault } from "@twokey/core/internal";
import { TEST_RUNNERS } from "@twokey/ecosystems/internal";
import type { Bar } from "../bar.ts";
import type { Execution } from "./execute.ts";

const NOT_RUNNABLE =
  /([^\s:]{1,300}): (?:(?:command )?not found|Permission denied|No such file|cannot execute|Is a directory|bad interpreter)|'([^']{1,300})': No such file/gi;

/**
 * An execution's fault, as `cannot-start` where its program could not be found or run. Only a program that the
 * command itself starts counts: one that a script misses may be what the worker is to write.
 */
export function startFault({ fault, output }: Execution, { trace }: Bar): RungFault | undefined {
  if (fault?.code !== "exit") return fault;
  const text = `${output.stderr}\n${output.stdout}`;
  const module = /^\S*python[\d.]*: No module named (\w+)$/m.exec(text)?.[1];
  if (module && TEST_RUNNERS.has(module)) return { code: "cannot-start", program: module };
  if (fault.exitCode !== 126 && fault.exitCode !== 127) return fault;
  const blamed = [...text.matchAll(NOT_RUNNABLE)].map(([, bare, quoted]) => bare ?? quoted ?? "");
  const program = blamed.find((name) => trace.launched.has(name));
  return program ? { code: "cannot-start", program } : fault;
}
