import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunEvent, RunState } from "@twokey/core";
import { findRun, isLive, type RunQuery, stateFolder } from "@twokey/workspace/internal";
import { LogDamage } from "./log/line.ts";
import { type FoldedLog, foldText } from "./log/read-log.ts";

const POLL_MS = 100;

/** An event of a run's log, and the state that follows from it. */
export interface Logged {
  event: RunEvent;
  state: RunState;
}

/**
 * Yields a run's events from its first, and then each as it is logged, from any process. It ends when no process drives
 * the run, at a damaged line, or on `signal`. With `once`, it does not wait for more.
 */
export async function* followRun(
  { id, cwd }: RunQuery,
  { home, signal, once }: { home?: string; signal?: AbortSignal; once?: boolean } = {},
): AsyncGenerator<Logged> {
  const { logPath, folder } = findRun(stateFolder(home), cwd, id);
  let log: FoldedLog | undefined;
  while (!signal?.aborted) {
    const wasLive = !once && isLive({ folder });
    const fresh: Logged[] = [];
    let isDamaged = false;
    try {
      log = foldText(textFrom(logPath, log?.end.bytes ?? 0), logPath, log, (event, _, state) =>
        fresh.push({ event, state }),
      );
    } catch (error) {
      if (!(error instanceof LogDamage)) throw error;
      isDamaged = true;
    }
    yield* fresh;
    if (!wasLive || isDamaged) return;
    await sleep(POLL_MS);
  }
}

function textFrom(file: string, offset: number): string {
  const descriptor = fs.openSync(file, "r");
  try {
    const bytes = Buffer.alloc(Math.max(0, fs.fstatSync(descriptor).size - offset));
    return bytes.toString("utf8", 0, fs.readSync(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    fs.closeSync(descriptor);
  }
}
