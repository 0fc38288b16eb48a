import { destinationOf } from "./destination.ts";
import type { Tracing } from "./export.ts";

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
