import { join } from "node:path";
import { setImmediate as nextTask } from "node:timers/promises";
import * as z from "zod";
import { confine } from "../files/confine.ts";
import { matchInTime } from "../files/patterns.ts";
import { linesOf, readText } from "../files/text-file.ts";
import { filesUnder } from "../files/walk.ts";
import { clipLine, Page } from "./page.ts";
import { defineTool, optional } from "./tool.ts";

const MAX_MATCHES = 200;
const MAX_LINE_LENGTH = 300;
const MAX_SECONDS = 30;
const NARROW = "Narrow the pattern, the path or the glob.";

export const search = defineTool(
  "Find the lines that match a JavaScript regular expression, in the text files that git does not ignore.",
  {
    pattern: z.string().min(1),
    path: optional(z.string(), "A file or a folder. Default: the working folder"),
    glob: optional(z.string(), "Only files like this, such as *.ts"),
    ignore_case: optional(z.boolean(), "Default: false"),
  },
  async ({ pattern, path = ".", glob, ignore_case }, { cwd, signal }) => {
    const place = confine(cwd, path, "read");
    const expression = new RegExp(pattern, ignore_case ? "i" : "");
    const deadline = performance.now() + MAX_SECONDS * 1000;
    const page = new Page(MAX_MATCHES);
    let unread = 0;
    for await (const name of filesUnder(place, glob, signal)) {
      // Reading and matching block, so timers and other tasks get their turn between files.
      await nextTask(undefined, { signal });
      if (performance.now() > deadline) return page.text(`Stopped at ${name} after ${MAX_SECONDS} s. ${NARROW}`);
      const text = textOf(place.root, name, name === place.name);
      if (text === undefined) unread++;
      for (const match of text ? matchesIn(linesOf(text), expression) : []) {
        if (!page.add(`${name}:${match}`)) return page.text(`Cut after ${page.lines.length} matches. ${NARROW}`);
      }
    }
    return page.text(
      page.lines.length === 0 && "No matches.",
      unread > 0 && `Files skipped as binary, too large or unreadable: ${unread}.`,
    );
  },
);

function textOf(root: string, name: string, isAskedFor: boolean): string | undefined {
  try {
    return readText({ absolute: join(root, name), name }).text;
  } catch (error) {
    if (isAskedFor) throw error;
    return undefined;
  }
}

function* matchesIn(lines: string[], expression: RegExp): Generator<string> {
  const columns = matchInTime(() => lines.map((line) => line.search(expression)));
  for (const [index, column] of columns.entries()) {
    if (column === -1) continue;
    yield `${index + 1}:${clipLine(lines[index] ?? "", MAX_LINE_LENGTH, Math.max(0, column - MAX_LINE_LENGTH / 2))}`;
  }
}
