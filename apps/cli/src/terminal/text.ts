import os from "node:os";
import { stripVTControlCharacters } from "node:util";
import picocolors from "picocolors";

export type Palette = ReturnType<typeof picocolors.createColors>;

const LABEL_WIDTH = 12;
const CONTROL = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function paletteFor(stream: NodeJS.WriteStream): Palette {
  return picocolors.createColors(isTerminal(stream) && !process.env.NO_COLOR);
}

/** Text from agents, checks and file names is shown as text: it cannot move the cursor or change colours. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replaceAll("\t", "  ").replace(CONTROL, "");
}

export function oneLine(text: string): string {
  return plain(text)
    .trim()
    .split("\n")
    .map((line) => line.trim())
    .join(" ");
}

export function clip(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, Math.max(0, width - 1))}…` : text;
}

/** A label and its lines, as two columns. Nothing if there are no lines. */
export function field(label: string, lines: readonly string[], palette: Palette): string[] {
  return lines.map((line, index) => palette.dim((index === 0 ? label : "").padEnd(LABEL_WIDTH)) + line);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Also valid as the value of a flag, for whole seconds and up. */
export function formatDuration(ms: number): string {
  if (ms < 10_000) return `${Number((ms / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  const parts = [
    [Math.floor(seconds / 3600), "h"],
    [Math.floor(seconds / 60) % 60, "m"],
    [seconds % 60, "s"],
  ] as const;
  return parts
    .filter(([amount]) => amount > 0)
    .map((part) => part.join(""))
    .join("");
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

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
