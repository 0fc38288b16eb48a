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

/** For a diff or a file, in which a control character is part of the content, and so is shown and not dropped. */
export function spelledOut(text: string): string {
  const spelled = (character: string) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  return text.replaceAll("\r\n", "^M\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, spelled);
}
