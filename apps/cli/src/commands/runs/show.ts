import { showRun } from "@twokey/runs";
import type { Options } from "../../options/parse.ts";
import { printResult } from "../../terminal/result.ts";

/** Exits 0 for any run that can be read, whatever its verdict. */
export async function show(options: Options, id = "last"): Promise<number> {
  const result = await showRun({ id, cwd: process.cwd() });
  printResult(result, { json: options.json, detailed: true });
  return result.reason?.code === "log-damaged" ? 1 : 0;
}
