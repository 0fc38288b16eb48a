import { optionsReader, reportingErrors } from "./command-line.ts";
import { list } from "./commands/runs/list.ts";

/** `runs list`, without loading any other command. */
export function dispatch(argv: readonly string[]): Promise<number> {
  return reportingErrors(argv, () => list(optionsReader(argv)("runs list", 2)));
}
