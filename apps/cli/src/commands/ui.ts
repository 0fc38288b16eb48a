import { fileURLToPath } from "node:url";
import type { Options } from "../options/parse.ts";
import { nextStep } from "../terminal/next-step.ts";
import { printJson, printLines } from "../terminal/print.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Serves the control center until Ctrl-C. */
export async function ui({ port = 0, json }: Options): Promise<number> {
  const { serveControlCenter } = await import("@twokey/web");
  // The build puts the page beside the bundle.
  const pageFolder = fileURLToPath(new URL(".", import.meta.url));
  const host = { cwd: process.cwd(), cli: process.argv.slice(0, 2), pageFolder, nextStep };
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
