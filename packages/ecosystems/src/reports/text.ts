import { pathToFileURL } from "node:url";

const MAX_NAME_LENGTH = 300;

// Node's own stripVTControlCharacters makes no promise to be linear.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const TERMINAL_CODES = /\r|\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([A-Z])/g;

export function withoutTerminalCodes(text: string): string {
  return text.includes("\x1b") || text.includes("\r") ? text.replace(TERMINAL_CODES, "") : text;
}

/** A short copy that is safe to keep. V8 holds on to the whole parent of a slice; the concatenation breaks that tie. */
export function clip(text: string): string {
  return ` ${text.slice(0, MAX_NAME_LENGTH)}`.slice(1);
}

/** Returns a function that makes every path and file URL under `root` relative, wherever it stands in a text. */
export function relativeTo(root: string): (text: string) => string {
  const folder = root.replace(/\/$/, "");
  if (folder === "") return (text) => text;
  const spellings = [pathToFileURL(folder).href, `file://${folder}`, folder].map(escapeRegExp).join("|");
  const mention = new RegExp(`(?<![\\w./])(?:${spellings})(/|(?![\\w.-]))`, "g");
  return (text) => text.replace(mention, (_, slash) => (slash ? "" : "."));
}

function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
