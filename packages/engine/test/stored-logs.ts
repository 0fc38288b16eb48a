import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const linesOf = (file) => fs.readFileSync(file, "utf8").split("\n").slice(0, -1);
export const eventsIn = (file) => linesOf(file).map((line) => JSON.parse(line).event);
export const textOf = (lines) => lines.map((line) => `${line}\n`).join("");

export const fixturePath = (name) => path.join(import.meta.dirname, "fixtures", name);

/** Format 1, written out again here so that the format is tested against more than its own code. */
export function chained(events) {
  let hash = "";
  return events.map((event, index) => {
    const body = `{"v":1,"seq":${index + 1},"event":${JSON.stringify(event)}`;
    hash = createHash("sha256").update(`${hash}${body}`).digest("hex");
    return `${body},"hash":"${hash}"}`;
  });
}

/** Puts a log into a state folder, as the run `runId`. */
export function plantLog(home, runId, text, createdAt = 1) {
  const logPath = path.join(home, "projects", "sample", "runs", `${createdAt}-${runId}`, "log.jsonl");
  fs.mkdirSync(path.dirname(logPath), { recursive: true });
  fs.writeFileSync(logPath, text);
  return logPath;
}
