import type { TurnRequest } from "@twokey/harness-kit";
import type { ToolSet } from "ai";
import * as z from "zod";
import type { ToolCall } from "../model/ask.ts";
import { edit } from "./edit.ts";
import { list } from "./list.ts";
import { clipLine } from "./page.ts";
import { read } from "./read.ts";
import { search } from "./search.ts";
import { shell } from "./shell.ts";
import type { Tool, ToolContext } from "./tool.ts";
import { write } from "./write.ts";

export interface Toolbox {
  /** What the model is told. */
  declared: ToolSet;
  /** Never throws. */
  run(call: ToolCall): Promise<{ type: "text" | "error-text"; value: string }>;
}

const TOOLS = { read: { read, list, search }, write: { read, list, search, write, edit, shell } };
const MAX_ERROR_LENGTH = 1000;

export function toolbox(access: TurnRequest["access"], context: ToolContext): Toolbox {
  const tools = new Map<string, Tool>(Object.entries(TOOLS[access]));

  function attempt({ toolName, input }: ToolCall): Promise<string> {
    if (context.signal.aborted) throw new Error("not run, because the turn was interrupted");
    const tool = tools.get(toolName);
    if (!tool) throw new Error(`there is no tool "${toolName}"; there are ${[...tools.keys()].join(", ")}`);
    if (typeof input === "string") throw new Error("the arguments are not a valid JSON object");
    return tool.run(input, context);
  }

  return {
    declared: Object.fromEntries(
      [...tools].map(([name, { description, input }]) => [name, { description, inputSchema: input }]),
    ),
    async run(call) {
      try {
        return { type: "text", value: await attempt(call) };
      } catch (error) {
        const why = error instanceof z.ZodError ? `bad arguments\n${z.prettifyError(error)}` : (error as Error).message;
        // Chat Completions has no mark for a failed call, so the text must say it.
        return { type: "error-text", value: `Error: ${clipLine(why, MAX_ERROR_LENGTH)}` };
      }
    },
  };
}

/** What a call is about, for people who watch. */
export function subjectOf(input: unknown): string {
  const { command, pattern, glob, path } = Object(input) as Record<string, unknown>;
  return [command, pattern, glob, path].find((value) => typeof value === "string") ?? "";
}
