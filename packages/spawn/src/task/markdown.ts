import { Refusal } from "../fault.ts";
import { asMapping } from "../fields.ts";
import { type Mapping, parseTree } from "../tree.ts";

export interface Fence {
  /** The lines that open and close it. One that is left open runs to the end. */
  opening: string;
  closing?: string;
  indent: string;
  language: string;
  /** Without the fence's indent. */
  lines: string[];
}

/** A line of prose, or a fenced block. */
export type Block = string | Fence;

export interface TaskFile {
  front: Mapping;
  blocks: Block[];
  bodyLine: number;
}

export function isShell(language: string): boolean {
  return /^(?:bash|sh|shell)$/i.test(language);
}

export function parseTaskFile(text: string): TaskFile {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const first = lines.findIndex((line) => line.trim() !== "");
  const isRule = (line = "") => line.trimEnd() === "---";
  const last = lines.findIndex((line, index) => index > first && isRule(line));
  if (!isRule(lines[first]) || last < 0) {
    const message = isRule(lines[first]) ? "its frontmatter is never closed" : "it has no frontmatter";
    const fix = "start the file with a line `---`, then its YAML fields, then another line `---`";
    throw new Refusal({ code: "malformed-frontmatter", message, fix, line: 1 });
  }
  const front = asMapping(parseTree(`${lines.slice(first + 1, last).join("\n")}\n`, first + 1), "the frontmatter");
  return { front, blocks: blocksOf(lines.slice(last + 1)), bodyLine: last + 2 };
}

function blocksOf(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let open: { fence: Fence; marker: string } | undefined;
  for (const line of lines) {
    const [, indent = "", marker, info = ""] = /^([ \t]*)(`{3,}|~{3,})(.*)$/s.exec(line) ?? [];
    if (open) {
      const { fence } = open;
      const closes = marker?.startsWith(open.marker) && info.trim() === "" && indent.length < fence.indent.length + 4;
      if (closes) [fence.closing, open] = [line, undefined];
      else fence.lines.push(line.startsWith(fence.indent) ? line.slice(fence.indent.length) : line);
    } else if (marker && !(marker.startsWith("`") && info.includes("`"))) {
      open = { marker, fence: { opening: line, indent, language: info.trim().split(/\s/)[0] ?? "", lines: [] } };
      blocks.push(open.fence);
    } else blocks.push(line);
  }
  return blocks;
}

/** converge runs such a fence too. It may as well hold sample output, so here it is only reported. */
export function isUntagged(block: Block): boolean {
  return typeof block !== "string" && block.language === "";
}
