import { UsageError } from "@twokey/core";
import type { Options } from "../../options/parse.ts";
import { readText, readTextFile } from "../../options/text-file.ts";

export function readGoal(options: Options, positional: string | undefined): Promise<string> | string {
  const { goal: flag, "goal-file": file } = options;
  const sources = [positional, flag, file].filter((source) => source !== undefined);
  if (sources.length > 1)
    throw new UsageError("there is more than one goal; give it as an argument, --goal or --goal-file, and only once");
  const [source] = sources;
  if (source === undefined)
    throw new UsageError('there is no goal; give one, as in: twokey "fix the parser" --verify-cmd "npm test"');
  if (source === "-") return readText(process.stdin, "standard input");
  return file === undefined ? source : readTextFile(file);
}
