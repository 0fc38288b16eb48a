import type { Host } from "@twokey/engine";
import type { RunResult } from "@twokey/runs";
import { dispatcher } from "../cluster.ts";
import { startTracing } from "../telemetry/tracing.ts";
import { INTERRUPTED, onInterrupt } from "./interrupt.ts";
import { printLines } from "./print.ts";
import { ProgressView, type Shown } from "./progress.ts";
import { printResult, type ResultStyle } from "./result.ts";
import { SealPrompt } from "./seal-prompt.ts";

type Drive = (host: Omit<Host, "harness">, quoteWorker: (text: string) => void) => Promise<RunResult>;

/** Watches a run, prints its result, and returns the exit code. */
export async function attend(
  {
    installed,
    attended,
    shown,
    ...style
  }: ResultStyle & { shown?: Shown; installed?: readonly string[]; attended?: boolean },
  drive: Drive,
): Promise<number> {
  const result = await watch(installed, (host, quote) => drive({ ...host, isAttended: attended }, quote), shown);
  printLines(process.stderr, style.json ? [`${result.status}`] : [""]);
  printResult(result, { ...style, next: result.status === "DONE" ? style.next : undefined });
  return exitCodeOf(result);
}

export function exitCodeOf({ status }: RunResult): number {
  if (status === "DONE") return 0;
  return status === "INTERRUPTED" ? INTERRUPTED : 1;
}

/**
 * Gives a run the terminal: progress, the Seal prompt and Ctrl-C. `installed` are the agents that the worker was
 * picked from, if the user named none.
 */
export async function watch(installed: readonly string[] | undefined, drive: Drive, shown?: Shown): Promise<RunResult> {
  const prompt = new SealPrompt();
  const view = new ProgressView(installed, shown);
  const tracing = await startTracing((text) => view.say("Telemetry", text));
  const host: Omit<Host, "harness"> = {
    signal: onInterrupt((lines) => view.print(lines)),
    onProgress: (progress) => {
      view.update(progress);
      tracing?.update(progress);
    },
    cli: process.argv.slice(0, 2),
    dispatcher,
    ...(process.stdin.isTTY && {
      approve: (preview, signal, asFile) => view.quietly(() => prompt.askOfContract(preview, signal, asFile)),
      approveCommands: (preview, signal) => view.quietly(() => prompt.askOfCommands(preview, signal)),
      approveAmendments: (preview, signal) => view.quietly(() => prompt.askOfAmendments(preview, signal)),
      ask: (note, signal) => view.quietly(() => prompt.askOfNote(note, signal)),
      approvePlan: (preview, signal, asFile) => view.quietly(() => prompt.askOfPlan(preview, signal, asFile)),
    }),
  };
  let result: RunResult | undefined;
  try {
    result = await drive(host, (text) => view.say("Worker", `"${text}"`));
    return result;
  } finally {
    view.close();
    prompt.close();
    await tracing?.close(result);
  }
}
