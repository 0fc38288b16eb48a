import { fileURLToPath } from "node:url";
import { showQueue } from "@twokey/engine";
import type { RunResult } from "@twokey/runs";
import { type Options, readValue } from "../options/parse.ts";
import { OPTION_NAMES } from "../options/table.ts";
import { nextStep, raisedLimits } from "../terminal/next-step.ts";
import { printJson, printLines } from "../terminal/print.ts";
import { itemsOf } from "./queue/queue.ts";
import { type QueueRow, rowOf } from "./queue/table.ts";
import { limitsFrom } from "./run/settings.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Serves the control center until Ctrl-C. */
export async function ui({ port = 0, json }: Options): Promise<number> {
  const { serveControlCenter } = await import("@twokey/web");
  // The build puts the page beside the bundle.
  const pageFolder = fileURLToPath(new URL(".", import.meta.url));
  const host = { cwd: process.cwd(), cli: process.argv.slice(0, 2), pageFolder, nextStep, usedUpLimits, queueOf };
  const { address, close } = await serveControlCenter(host, port);
  const ended = new Promise((resolve) => {
    for (const signal of SIGNALS) process.once(signal, resolve);
  });
  if (json) printJson({ address });
  else printLines(process.stdout, [`The control center is at ${address}`]);
  printLines(process.stderr, ["Whoever has that address can start runs as you. Ctrl-C ends the server, and no run."]);
  await ended;
  close();
  return 0;
}

function usedUpLimits(result: RunResult, flags: Readonly<Record<string, string>>): string[] {
  const given = OPTION_NAMES.filter((name) => flags[name]?.trim()).map((name) => [
    name,
    readValue(name, name === "waive" ? [flags[name]] : flags[name], `--${name}`),
  ]);
  if (!result.settings) return [];
  // A note calls for a turn whatever the run stopped for, and a waiver may finish it with none.
  const limits = raisedLimits(flags.note?.trim() ? { ...result, reason: null } : result, {
    ...result.settings,
    ...limitsFrom(Object.fromEntries(given)),
  });
  return limits.filter((flag) => !(flags.waive?.trim() && flag.startsWith("--max-iterations")));
}

async function queueOf(file: string): Promise<QueueRow[]> {
  const cwd = process.cwd();
  return (await showQueue({ cwd, items: await itemsOf(cwd, file, undefined) })).map(rowOf);
}
