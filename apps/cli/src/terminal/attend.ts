import type { Host, RunResult } from "@twokey/engine";
import { printLines } from "./print.ts";
import { ProgressView } from "./progress.ts";
import { printResult, type ResultStyle } from "./result.ts";
import { SealPrompt } from "./seal-prompt.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const INTERRUPTED = 130;
/** npx and its like pass on a Ctrl-C that the terminal has already delivered. */
const SAME_KEYPRESS_MS = 300;

type Drive = (host: Omit<Host, "harness">, quoteWorker: (text: string) => void) => Promise<RunResult>;

/** Watches a run, prints its result, and returns the exit code. */
export async function attend(
  { installed, ...style }: ResultStyle & { installed?: readonly string[] },
  drive: Drive,
): Promise<number> {
  const result = await watch(installed, drive);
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
export function watch(installed: readonly string[] | undefined, drive: Drive): Promise<RunResult> {
  const prompt = new SealPrompt();
  const view = new ProgressView(installed);
  const interrupt = new AbortController();
  let firstSignalAt: number | undefined;
  const onSignal = () => {
    // Leaving at once is safe: the log is written ahead, and a watchdog ends what is still running.
    if (firstSignalAt !== undefined && Date.now() - firstSignalAt > SAME_KEYPRESS_MS) process.exit(INTERRUPTED);
    if (firstSignalAt === undefined) view.print(["", "Stopping. Press Ctrl-C again to leave at once."]);
    firstSignalAt ??= Date.now();
    interrupt.abort();
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);

  const host: Omit<Host, "harness"> = {
    signal: interrupt.signal,
    onProgress: (progress) => view.update(progress),
    approve: process.stdin.isTTY ? (preview, signal, asFile) => prompt.ask(preview, signal, asFile) : undefined,
  };
  return drive(host, (text) => view.say("Worker", `"${text}"`)).finally(() => {
    view.close();
    prompt.close();
  });
}
