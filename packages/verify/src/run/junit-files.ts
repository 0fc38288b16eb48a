import fs from "node:fs";
import path from "node:path";
import { type Report, readJUnit } from "@twokey/ecosystems";
import { totalCounts } from "@twokey/ecosystems/internal";
import { entriesOf } from "./entries.ts";

const SKIPPED_FOLDERS = new Set(["node_modules", ".git", ".venv", "venv", "classes", "test-classes", "resources"]);
const MOST_ENTRIES = 50_000;
const LARGEST_REPORT = 16 * 1024 * 1024;

/** Finds the JUnit files that each check writes. A file counts once, for the check during which it appeared. */
export class JUnitFiles {
  readonly #root: string;
  readonly #seen = new Map<string, number>();

  constructor(root: string) {
    this.#root = root;
  }

  /** One report for all the files under `places` that are new or rewritten since the last call. */
  collect(places: readonly string[]): Report[] {
    const reports = xmlFilesIn(places.map((place) => path.resolve(this.#root, place))).flatMap((file) => {
      const { mtimeMs, size } = fs.statSync(file);
      if (this.#seen.get(file) === mtimeMs || size > LARGEST_REPORT) return [];
      this.#seen.set(file, mtimeMs);
      return readJUnit(fs.readFileSync(file, "utf8"), this.#root) ?? [];
    });
    return reports.length === 0 ? [] : [merge(reports)];
  }
}

/** Apart from JUnit on standard output, so that neither can stand in for the other. */
export const JUNIT_FILES = "JUnit XML";

function merge(reports: readonly Report[]): Report {
  return {
    runner: JUNIT_FILES,
    tests: reports.flatMap(({ tests }) => tests),
    named: reports.every(({ named }) => named),
    counts: totalCounts(reports),
    silentFiles: reports.flatMap(({ silentFiles }) => silentFiles),
    finished: reports.every(({ finished }) => finished),
  };
}

function xmlFilesIn(places: readonly string[]): string[] {
  const queue = places.flatMap((file) => {
    const stat = fs.lstatSync(file, { throwIfNoEntry: false });
    return stat ? [{ file, isFolder: stat.isDirectory(), isFile: stat.isFile() }] : [];
  });
  for (const { file, isFolder } of queue) {
    if (!isFolder || SKIPPED_FOLDERS.has(path.basename(file)) || queue.length > MOST_ENTRIES) continue;
    for (const entry of entriesOf(file)) {
      queue.push({ file: path.join(file, entry.name), isFolder: entry.isDirectory(), isFile: entry.isFile() });
    }
  }
  return queue.filter(({ file, isFile }) => isFile && file.endsWith(".xml")).map(({ file }) => file);
}
