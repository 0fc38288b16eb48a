import fs from "node:fs";
import path from "node:path";
import type { TemplateSource } from "@twokey/core/internal";
import { Refusal } from "../fault.ts";
import { entriesOf, firstOf, readText } from "../files.ts";

/** Starts the text of a file that could not be read, so that the fault stays with its template. */
export const UNREADABLE = "\ufdd2";

/** The folders in `dir` that hold a template's files, by name. One that lacks its `TASK.md` is kept, to be reported. */
export function readTemplates(dir: string): TemplateSource[] {
  return entriesOf(dir).flatMap(({ name }) => {
    const folder = path.join(dir, name);
    const task = textOf(firstOf(folder, "TASK.md"));
    const params =
      textOf(firstOf(folder, "PARAMS.yml", "PARAMS.yaml", "params.yml", "params.yaml")) ?? misnamed(folder);
    const examples = textOf(firstOf(folder, "EXAMPLES.yml", "EXAMPLES.yaml", "examples.yml", "examples.yaml"));
    if (task === undefined && params === undefined && !firstOf(folder, "task.md", "Task.md")) return [];
    return {
      name,
      task: task ?? `${UNREADABLE}the folder has no TASK.md\nadd one, with its name in capitals`,
      ...(params !== undefined && { params }),
      ...(examples !== undefined && { examples }),
    };
  });
}

/** Such a page is for people, but its YAML block says what its author meant. */
function misnamed(folder: string): string | undefined {
  const page = path.join(folder, "PARAMS.md");
  if (!fs.existsSync(page)) return undefined;
  const lines = (textOf(page) ?? "").split(/\r?\n/);
  const start = lines.findIndex((line) => line.startsWith("params:"));
  const end = lines.findIndex((line, index) => index > start && line.startsWith("```"));
  return start < 0 ? undefined : lines.slice(start, end < 0 ? undefined : end).join("\n");
}

function textOf(file: string | undefined): string | undefined {
  try {
    return file && readText(file);
  } catch (error) {
    if (error instanceof Refusal) return `${UNREADABLE}${error.fault.message}\n${error.fault.fix}`;
    throw error;
  }
}

export function readable(text: string): string {
  if (!text.startsWith(UNREADABLE)) return text;
  const [message = "", fix = ""] = text.slice(1).split("\n");
  throw new Refusal({ code: "unreadable", message, fix });
}
