import { readdirSync, readFileSync } from "node:fs";
import { readOutput } from "../../src/index.ts";

const FOLDER = new URL("../fixtures/reports/", import.meta.url);

export const RECORDINGS = readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".txt"))
  .map((path) => path.slice(0, -".txt".length))
  .sort();

export function recording(name) {
  const rows = readFileSync(new URL(`${name}.txt`, FOLDER), "utf8").split("\n");
  return rows
    .filter((row) => row[1] === "|")
    .map((row) => ({ text: row.slice(2), stream: row[0] === "1" ? "stdout" : "stderr" }));
}

export function stdout(...texts) {
  return texts.map((text) => ({ text, stream: "stdout" }));
}

export function read(lines, root = "/project") {
  const reader = readOutput(root);
  for (const { text, stream } of lines) reader.line(text, stream);
  return reader.end();
}

/** The one report in a recording, or in the given lines. */
export function reportOf(source) {
  const reports = read(typeof source === "string" ? recording(source) : source);
  if (reports.length !== 1) throw new Error(`expected one report, got [${reports.map((report) => report.runner)}]`);
  return reports[0];
}

export function names(report, ...statuses) {
  return report.tests
    .filter((test) => statuses.includes(test.status))
    .map((test) => test.name)
    .sort();
}

export function counts(passed, failed, skipped) {
  return { passed, failed, skipped };
}
