import fs from "node:fs";
import path from "node:path";
import { vi } from "vitest";
import type { Scenario } from "../support/scenario.ts";

export const TESTS = "node --test";

/** Gives this process the scenario's environment, for tests that call the engine and spare the CLI's start-up. */
export function enter({ env }: Scenario) {
  vi.stubEnv("GITHUB_BASE_REF", undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
}

export function codesOf({ notes }) {
  return notes.map(({ code }) => code);
}

/** Every path under a folder, with the content of each file. */
export function contentsOf(folder: string) {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => [file, fs.lstatSync(file).isFile() ? fs.readFileSync(file, "base64") : ""]);
}
