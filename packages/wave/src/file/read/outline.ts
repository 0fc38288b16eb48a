import { excessOfText } from "@twokey/core/internal";
import { fault, type Line } from "../fault.ts";

/** A heading and what follows it, up to the next. The first section of a file is what precedes every heading. */
export interface Section {
  heading: Line;
  level: number;
  /** The lines outside fences and comments. */
  prose: Line[];
  fences: Line[][];
}

interface OpenFence {
  opener: Line;
  mark: string;
  /** People nest a block such as ```sh in a prompt without making the outer fence longer. */
  depth: number;
  lines: Line[];
}

/** Room for every section of every agent of the largest wave. */
const MOST_HEADINGS = 15_000;

export function linesOf(text: string, file: string): Line[] {
  const excess = excessOfText(text);
  if (excess) throw fault({ file, line: excess.line }, `${excess.message}; check that it is the right file`);
  return text
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .map((line, index) => ({ file, line: index + 1, text: line.trimEnd() }));
}

export function outline(lines: readonly Line[], file: string): Section[] {
  let section: Section = { heading: { file, line: 1, text: "" }, level: 0, prose: [], fences: [] };
  const sections = [section];
  let fence: OpenFence | undefined;
  let comment: Line | undefined;
  for (const line of lines) {
    const text = line.text.trim();
    const { mark, info } = fenceOn(text);
    if (fence) {
      if (mark.startsWith(fence.mark)) fence.depth += info === "" ? -1 : 1;
      if (fence.depth === 0) fence = undefined;
      else fence.lines.push(line);
    } else if (comment || text.startsWith("<!--")) {
      comment = text.includes("-->") ? undefined : (comment ?? line);
    } else if (mark) {
      fence = { opener: line, mark, depth: 1, lines: [] };
      section.fences.push(fence.lines);
    } else if (/^#{1,6}(?!#)/.test(text)) {
      if (sections.length > MOST_HEADINGS)
        throw fault(line, `it has more headings than the limit of ${MOST_HEADINGS}; check that it is the right file`);
      const words = text.replace(/^#+/, "");
      const heading = { ...line, text: squeezed(words).replace(/ #+$/, "") };
      section = { heading, level: text.length - words.length, prose: [], fences: [] };
      sections.push(section);
    } else section.prose.push(line);
  }
  if (fence) throw fault(fence.opener, `this fence is never closed; end it with a line of ${fence.mark.slice(0, 20)}`);
  if (comment) throw fault(comment, "this comment is never closed; end it with -->");
  return sections;
}

export function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function fenceOn(text: string): { mark: string; info: string } {
  const mark = /^(?:`{3,}|~{3,})/.exec(text)?.[0] ?? "";
  const info = text.slice(mark.length).trim();
  return { mark: info.includes("`") ? "" : mark, info };
}
