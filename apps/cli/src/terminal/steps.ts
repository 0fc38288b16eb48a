import { clip } from "@twokey/core/internal";
import { oneLine } from "@twokey/runs/internal";
import { printLines } from "./print.ts";
import { field, paletteFor } from "./text.ts";

/** Says on stderr what is being done. A check runs on several trees in turn, and is named only once. */
export function stepPrinter(): (label: string, text: string) => void {
  let latest = "";
  return (label, text) => {
    if (latest !== label + text)
      printLines(process.stderr, field(label, [clip(oneLine(text), 200)], paletteFor(process.stderr)));
    latest = label + text;
  };
}
