import { oneLine, plain } from "./plain.ts";

// For a pull request or a job summary. Names and output come from the change, so none of it may be read as markup.

export function section(title: string, items: readonly string[]): string {
  return items.length > 0 ? [`### ${title}`, "", ...items.map((item) => `- ${inert(item)}`)].join("\n") : "";
}

/** Code spans are kept, and all markup outside them is escaped. A bar would end a table's cell even inside one. */
export function inert(text: string): string {
  return oneLine(text).replace(/`[^`|]+`(?!`)|[\\`*_[\]<>|&~#!]/g, (part) => (part.length > 1 ? part : `\\${part}`));
}

export function fenced(text: string, language = "text"): string {
  const longest = (plain(text).match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return text && `${fence}${language}\n${plain(text)}\n${fence}`;
}
