import * as z from "zod";
import { confine } from "../files/confine.ts";
import { readText, saveText, withLineEndings } from "../files/text-file.ts";
import { defineTool, optional } from "./tool.ts";

const MAX_LINES_NAMED = 10;

export const edit = defineTool(
  "Replace a piece of a file's text. old_text must match exactly, spaces included, and in only one place.",
  {
    path: z.string(),
    old_text: z.string().min(1),
    new_text: z.string(),
    replace_all: optional(z.boolean(), "Replace every match. Default: false"),
  },
  ({ path, old_text, new_text, replace_all }, { cwd, sandbox }) => {
    const place = confine(cwd, path, "write", sandbox);
    const file = readText(place);
    const [text, wanted] = [withLf(file.text), withLf(old_text)];
    const starts = startsOf(wanted, text, replace_all ? wanted.length : 1);
    if (starts.length === 0) {
      throw new Error(`old_text is not in ${place.name}. Read the file, and copy the text without line numbers`);
    }
    if (starts.length > 1 && !replace_all) {
      const lines = starts.slice(0, MAX_LINES_NAMED).map((start) => text.slice(0, start).split("\n").length);
      throw new Error(
        `old_text is in ${place.name} ${starts.length} times, first at lines ${lines.join(", ")}. Include more of the text around it, or set replace_all`,
      );
    }
    const kept = partsAround(file.text, starts, wanted.length);
    saveText(place, { ...file, text: kept.join(withLineEndings(withLf(new_text), file.text)) });
    return `Made ${starts.length} ${starts.length === 1 ? "replacement" : "replacements"} in ${place.name}.`;
  },
);

function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

function startsOf(wanted: string, text: string, stride: number): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, at + stride)) starts.push(at);
  return starts;
}

/** The text between the matches, with its own line endings. `starts` and `length` count a CRLF as one character. */
function partsAround(raw: string, starts: number[], length: number): string[] {
  let [counted, at] = [0, 0];
  const advanceTo = (offset: number) => {
    for (; counted < offset; counted++) at += raw.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  const parts = starts.map((start) => {
    const before = raw.slice(at, advanceTo(start));
    advanceTo(start + length);
    return before;
  });
  return [...parts, raw.slice(at)];
}
