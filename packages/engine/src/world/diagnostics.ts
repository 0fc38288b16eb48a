import path from "node:path";
import { Secrets } from "@twokey/workspace/internal";
import { pino } from "pino";
import type { Ports } from "../context/ports.ts";
import type { LogLevel } from "../host.ts";

/** A log for whoever debugs twokey. Unlike the run log, nothing depends on it, so a failed write is dropped. */
export function openDiagnostics(runFolder: string, level: LogLevel = "info"): Ports["diagnostics"] {
  const redact = Secrets.ofEnv().redact;
  const destination = pino
    .destination({ dest: path.join(runFolder, "diagnostics.log"), sync: true, mkdir: true })
    .on("error", () => {});
  // String by string, since escapes would hide a secret in the whole line, and a mask could break its JSON.
  const streamWrite = (line: string) =>
    `${JSON.stringify(JSON.parse(line, (_, value) => (typeof value === "string" ? redact(value) : value)))}\n`;
  const logger = pino(
    { level, base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite } },
    destination,
  );
  return Object.assign(logger, { close: () => destination.end() });
}
