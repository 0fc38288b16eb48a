import { UsageError } from "@twokey/core";
import { writeRecord } from "@twokey/runs";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { fromHome } from "../../terminal/text.ts";

/** Exits 0 for any run that can be read, whatever its verdict. */
export async function report({ out, json }: Options, id = "last"): Promise<number> {
  if (out === undefined) throw new UsageError("the record needs a folder; write `twokey runs report [ID] --out DIR`");
  const record = await writeRecord({ id, cwd: process.cwd(), out });
  if (json) printJson(record);
  else
    printLines(process.stdout, [
      `The record of run ${record.runId}:`,
      ...record.files.map((file) => `  ${fromHome(file)}`),
    ]);
  return 0;
}
