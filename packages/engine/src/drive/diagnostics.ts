import fs from "node:fs";
import path from "node:path";
import { Secrets } from "@twokey/workspace";
import { type Logger, pino } from "pino";
import type { LogLevel } from "../host.ts";

/** A log for whoever debugs twokey. Unlike the run log, nothing depends on it, so a failed write is dropped. */
export function openDiagnostics(runFolder: string, level: LogLevel = "info"): Logger {
  const redact = Secrets.ofEnv().redact;
  const write = (line: string) => {
    try {
      // String by string, since escapes would hide a secret in the whole line, and a mask could break its JSON.
      const entry: unknown = JSON.parse(line, (_, value) => (typeof value === "string" ? redact(value) : value));
      fs.appendFileSync(path.join(runFolder, "diagnostics.log"), `${JSON.stringify(entry)}\n`);
    } catch {
      // See above.
    }
  };
  return pino({ level, base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, { write });
}
