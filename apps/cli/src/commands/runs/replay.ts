import { counted } from "@twokey/core/internal";
import { replayRun } from "@twokey/runs";
import { oneLine, type Replay } from "@twokey/runs/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { fromHome } from "../../terminal/text.ts";

/** Exits 0 if the log holds up, whatever the run's verdict. */
export function replay({ json }: Options, id = "last"): number {
  const result = replayRun({ id, cwd: process.cwd() });
  if (json) printJson(result);
  else printLines(process.stdout, result.agrees ? agreement(result) : disagreement(result));
  return result.agrees ? 0 : 1;
}

function agreement({ runId, status, reason, events, decisions, hasReceipt }: Replay): string[] {
  return [
    `Run ${runId} replays to ${status}${reason ? ` (${reason})` : ""}, as logged.`,
    `${counted(events, "event")}, ${counted(decisions, "decision")} and the hashes agree. ${hasReceipt ? "So does the receipt." : "There is no receipt."}`,
  ];
}

function disagreement({ runId, logPath, differences }: Replay): string[] {
  return [
    `Run ${runId} does not replay. In ${fromHome(logPath)}:`,
    ...differences.map(({ line, message }) => `  line ${line}: ${oneLine(message)}`),
  ];
}
