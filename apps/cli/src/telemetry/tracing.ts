import type { Progress, RunResult } from "@twokey/engine";
import { destinationOf } from "./destination.ts";

export interface Tracing {
  update(progress: Progress): void;
  /** Ends every span, and gives the collector a moment to take them. Never throws. */
  close(result?: RunResult): Promise<void>;
}

/** Undefined, with none of OpenTelemetry loaded, unless the standard variables name a collector. Never throws. */
export async function startTracing(warn: (text: string) => void): Promise<Tracing | undefined> {
  const destination = destinationOf(process.env);
  if (!destination) return undefined;
  try {
    if (!("problem" in destination)) return (await import("./export.ts")).exportTo(destination, warn);
    warn(`no spans are sent: ${destination.problem}.`);
  } catch (error) {
    warn(`no spans are sent: ${error instanceof Error ? error.message : error}`);
  }
  return undefined;
}
