import * as z from "zod";
import { confine } from "../files/confine.ts";
import { linesOf, readText } from "../files/text-file.ts";
import { clipLine, Page } from "./page.ts";
import { defineTool, optional } from "./tool.ts";

const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;

export const read = defineTool(
  "Read a text file. Each line comes after its number and a tab, which are not part of the file.",
  {
    path: z.string(),
    offset: optional(z.int().min(0), "The first line to show. Default: 1"),
    limit: optional(z.int().min(1), "How many lines to show"),
  },
  ({ path, offset, limit = MAX_LINES }, { cwd }) => {
    const lines = linesOf(readText(confine(cwd, path, "read")).text);
    const first = offset || 1;
    if (lines.length === 0) return "[The file is empty.]";
    if (first > lines.length) throw new Error(`${path} ends at line ${lines.length}`);
    const page = new Page(Math.min(limit, MAX_LINES));
    let next = first;
    while (next <= lines.length && page.add(`${next}\t${clipLine(lines[next - 1] ?? "", MAX_LINE_LENGTH)}`)) next++;
    return page.text(next <= lines.length && `Lines ${next} to ${lines.length} are cut. Read on with offset ${next}.`);
  },
);
