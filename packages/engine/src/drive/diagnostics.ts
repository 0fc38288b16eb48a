import fs from "node:fs";
import path from "node:path";
import { withoutSecrets } from "@twokey/workspace";
import { type Logger, pino } from "pino";
import type { LogLevel } from "../host.ts";

const SHORTEST_SECRET = 8;

/** A log for whoever debugs twokey. Unlike the run log, nothing depends on it, so a failed write is dropped. */
export function openDiagnostics(runFolder: string, level: LogLevel = "info"): Logger {
  const values = withoutSecrets(process.env, []).withheld.map((name) => process.env[name] ?? "");
  const secrets = values
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .map((value) => JSON.stringify(value).slice(1, -1));
  const write = (line: string) => {
    const redacted = secrets.reduce((text, secret) => text.replaceAll(secret, "[redacted]"), line);
    try {
      fs.appendFileSync(path.join(runFolder, "diagnostics.log"), redacted);
    } catch {
      // See above.
    }
  };
  return pino({ level, base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, { write });
}
