import type { RungResult } from "@twokey/core";
import { describeFault, type RungFault } from "@twokey/core/internal";

const LAST_LINES = 3;
const LONGEST_LINE = 300;

/** For a setup or a program that works on the coordinator and not on this machine. No agent is to blame for that. */
export function unfit({
  command,
  fault,
  output,
}: Pick<RungResult, "command" | "output"> & { fault: RungFault }): Error {
  const lines = (output?.stderr.trim() || output?.stdout.trim() || "").split("\n");
  const said = lines
    .filter(({ length }) => length <= LONGEST_LINE)
    .slice(-LAST_LINES)
    .join(" ");
  return new Error(
    `\`${command}\` ${describeFault(fault)}${said && ` (${said})`}; give that machine what the project needs`,
  );
}
