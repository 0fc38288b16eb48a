import os from "node:os";
import { stripVTControlCharacters } from "node:util";
import { oneLine } from "@twokey/runs/internal";
import picocolors from "picocolors";
import wrapAnsi from "wrap-ansi";

export { clip, counted } from "@twokey/core/internal";
export { oneLine, plain } from "@twokey/runs/internal";

/** How text may be laid out on one stream. `columns` is absent where lines are never wrapped. */
export type Palette = ReturnType<typeof picocolors.createColors> & { columns?: number };

const LABEL_WIDTH = 12;
const NARROWEST = 20;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function paletteFor(stream: NodeJS.WriteStream): Palette {
  const colours = picocolors.createColors(isTerminal(stream) && !process.env.NO_COLOR);
  return { ...colours, columns: isTerminal(stream) ? stream.columns : undefined };
}

/** A label and its lines, as two columns. Nothing if there are no lines. A line to be pasted is never broken. */
export function field(label: string, lines: readonly string[], palette: Palette, toPaste?: string): string[] {
  const rows = [
    ...lines.flatMap((line) => wrapped(line, palette, LABEL_WIDTH)),
    ...(toPaste === undefined ? [] : [toPaste]),
  ];
  return rows.map((line, index) => palette.dim((index === 0 ? label : "").padEnd(LABEL_WIDTH)) + line);
}

/** A line broken between its words, to fit a terminal of which `taken` columns are in use. */
export function wrapped(line: string, { columns = 0 }: Palette, taken = 0): string[] {
  const width = columns - taken - 2;
  const text = stripVTControlCharacters(line);
  if (width < NARROWEST || text.length <= width + 2) return [line];
  const indent = text.startsWith(" ") ? "  " : "";
  return wrapAnsi(line, width)
    .split("\n")
    .map((part, index) => (index === 0 ? indent : "  ") + part);
}

export function formatAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 1440)}d ago`;
}

export function fromHome(file: string): string {
  const home = os.homedir();
  return oneLine(home !== "/" && file.startsWith(`${home}/`) ? `~${file.slice(home.length)}` : file);
}
