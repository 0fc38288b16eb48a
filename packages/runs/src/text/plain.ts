import { stripVTControlCharacters } from "node:util";

const CONTROL = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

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
