const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** The exit code. */
export const INTERRUPTED = 130;
/** npx and its like pass on a Ctrl-C that the terminal has already delivered. */
const SAME_KEYPRESS_MS = 300;

/** Aborts at the first Ctrl-C, and ends the process at the second. */
export function onInterrupt(print: (lines: string[]) => void): AbortSignal {
  const interrupt = new AbortController();
  let firstSignalAt: number | undefined;
  const onSignal = () => {
    // Leaving at once is safe: the log is written ahead, and a watchdog ends what is still running.
    if (firstSignalAt !== undefined && Date.now() - firstSignalAt > SAME_KEYPRESS_MS) process.exit(INTERRUPTED);
    if (firstSignalAt === undefined) print(["", "Stopping. Press Ctrl-C again to leave at once."]);
    firstSignalAt ??= Date.now();
    interrupt.abort();
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  return interrupt.signal;
}
