import path from "node:path";
import { invocationOf } from "@twokey/ecosystems/internal";
import type { Bar } from "../bar.ts";
import { traceOf } from "../outcomes/stops-early.ts";
import type { Execution } from "../run/execute.ts";

const WATCH_FLAG = /^--watch(?:All|-path=.*)?(?:=true)?$/;
const WATCHERS = /^(?:nodemon|ptw|pytest-watch|pytest-watcher|guard|watchexec|cargo-watch)$/;
const WAITING = /Waiting for file changes|Watch Usage|Watching for file changes|waiting for changes/i;

/** Whether a command would wait for changes for ever, as far as its words show. */
export async function isWatching(bar: Bar, command: string): Promise<boolean> {
  const { steps } = await traceOf(bar, command);
  return steps.some(({ words, isRunner }) => {
    const programs = invocationOf(words).programs.map((program) => path.posix.basename(program));
    if (programs.some((program) => WATCHERS.test(program))) return true;
    const isOff = words.some((word) => /^--(?:run|no-watch|watch(?:All)?=false)$/.test(word));
    return (
      isRunner && !isOff && words.some((word) => WATCH_FLAG.test(word) || (word === "-w" && programs.includes("mocha")))
    );
  });
}

/** Whether a command that ran out of time said that it was waiting for changes. */
export function wasWatching({ fault, lines }: Execution): boolean {
  return fault?.code === "timeout" && lines.some((line) => WAITING.test(line));
}
