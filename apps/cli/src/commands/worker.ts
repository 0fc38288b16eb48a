import { UsageError } from "@twokey/core";
import { counted, DEFAULT_CONCURRENCY } from "@twokey/core/internal";
import { openWorkshop } from "@twokey/engine";
import { oneLine } from "@twokey/runs/internal";
import manifest from "../../package.json" with { type: "json" };
import { loadTemporal } from "../cluster.ts";
import { harnessFor } from "../harnesses.ts";
import type { Options } from "../options/parse.ts";
import { onInterrupt } from "../terminal/interrupt.ts";
import { printLines } from "../terminal/print.ts";

export async function worker(options: Options): Promise<number> {
  const { "temporal-address": address, concurrency = DEFAULT_CONCURRENCY, name: machine } = options;
  const { serve } = await loadTemporal();
  const say = (line: string) => printLines(process.stderr, [oneLine(line)]);
  const signal = onInterrupt((lines) => printLines(process.stderr, lines));
  const workshop = await openWorkshop({
    harness: harnessFor,
    cli: process.argv.slice(0, 2),
    machine,
    onStep: ({ runId, task, step }) => say(`${new Date().toLocaleTimeString()}  run ${runId}, task ${task}: ${step}`),
  });
  try {
    await serve(workshop, {
      address,
      concurrency,
      signal,
      version: manifest.version,
      onReady({ address: server, namespace, taskQueue }) {
        // It has been read, and no agent needs it.
        delete process.env.TEMPORAL_API_KEY;
        say(
          `${workshop.machine} takes up to ${counted(concurrency, "step")} at once from the queue ${taskQueue} of ${namespace} at ${server}.`,
        );
      },
    });
    return 0;
  } catch (error) {
    throw new UsageError(error instanceof Error ? error.message : String(error));
  } finally {
    await workshop.close();
  }
}
