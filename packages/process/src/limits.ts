export interface Limits {
  signal?: AbortSignal;
  /** The longest the process may run. */
  timeoutMs?: number;
  /** The longest the process may print nothing. */
  idleTimeoutMs?: number;
  /** While this holds, silence does not count. */
  isBusy?(): boolean;
}

export type Interruption = { kind: "timed-out"; limit: "deadline" | "idle" } | { kind: "cancelled" };

export interface LimitWatch {
  /** Settles when the first limit is reached, and never otherwise. */
  reached: Promise<Interruption>;
  noteOutput(): void;
  release(): void;
}

// Node fires a timer with a longer delay at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function watchLimits({ signal, timeoutMs = Infinity, idleTimeoutMs = Infinity, isBusy }: Limits): LimitWatch {
  const deadline = performance.now() + timeoutMs;
  let lastOutput = performance.now();
  let timer: NodeJS.Timeout | undefined;
  let interrupt: (why: Interruption) => void;
  const reached = new Promise<Interruption>((resolve) => {
    interrupt = resolve;
  });
  const cancel = () => interrupt({ kind: "cancelled" });

  function check(): void {
    const now = performance.now();
    if (isBusy?.()) lastOutput = now;
    const due = Math.min(deadline, lastOutput + idleTimeoutMs);
    if (now >= due) interrupt({ kind: "timed-out", limit: now >= deadline ? "deadline" : "idle" });
    else timer = setTimeout(check, Math.min(due - now, LONGEST_TIMER_MS));
  }

  check();
  signal?.addEventListener("abort", cancel);
  return {
    reached,
    noteOutput() {
      lastOutput = performance.now();
    },
    release() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    },
  };
}
