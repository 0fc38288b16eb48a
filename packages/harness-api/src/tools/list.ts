import fs from "node:fs";
import * as z from "zod";
import { confine, type Place } from "../files/confine.ts";
import { filesUnder } from "../files/walk.ts";
import { Page } from "./page.ts";
import { defineTool, optional } from "./tool.ts";

const MAX_ENTRIES = 500;

export const list = defineTool(
  "List what a folder holds. With a glob, find files at any depth instead, leaving out those that git ignores.",
  {
    path: optional(z.string(), "Default: the working folder"),
    glob: optional(z.string(), "Such as *.ts or src/**/test_*.py"),
  },
  async ({ path = ".", glob }, { cwd, signal }) => {
    const place = confine(cwd, path, "read");
    const page = new Page(MAX_ENTRIES);
    for await (const entry of glob ? filesUnder(place, glob, signal) : entriesOf(place)) {
      if (!page.add(entry)) return page.text(`Cut after ${page.lines.length} entries. Narrow the path or the glob.`);
    }
    return page.text(page.lines.length === 0 && "Nothing found.");
  },
);

function entriesOf({ absolute, name }: Place): string[] {
  if (!fs.existsSync(absolute)) throw new Error(`${name} does not exist`);
  if (!fs.statSync(absolute).isDirectory()) return [name];
  const mark = (entry: fs.Dirent) => (entry.isDirectory() ? "/" : entry.isSymbolicLink() ? " (link)" : "");
  return fs
    .readdirSync(absolute, { withFileTypes: true })
    .map((entry) => entry.name + mark(entry))
    .sort();
}
