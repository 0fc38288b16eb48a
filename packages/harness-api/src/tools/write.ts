import * as z from "zod";
import { confine, type Place } from "../files/confine.ts";
import { readText, saveText, type TextFile, withLineEndings } from "../files/text-file.ts";
import { defineTool } from "./tool.ts";

export const write = defineTool(
  "Create a file, and its folders, or replace all of its text.",
  { path: z.string(), content: z.string() },
  ({ path, content }, { cwd, sandbox }) => {
    const place = confine(cwd, path, "write", sandbox);
    const old = formerly(place);
    saveText(place, { ...old, text: withLineEndings(content, old.text) });
    return `Wrote ${place.name}.`;
  },
);

function formerly(place: Place): TextFile {
  try {
    return readText(place);
  } catch {
    // There is no text whose encoding and line endings could be kept.
    return { text: "", encoding: "utf8", hasBom: false };
  }
}
