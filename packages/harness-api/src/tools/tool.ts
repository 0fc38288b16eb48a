import type { TurnRequest } from "@twokey/harness-kit";
import * as z from "zod";

/** Where tools work, for one call. */
export interface ToolContext {
  cwd: string;
  /** A shell command's whole environment. */
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  sandbox?: TurnRequest["sandbox"];
}

export interface Tool {
  description: string;
  input: z.ZodType;
  /** What it throws goes back to the model as an error. */
  run(input: unknown, context: ToolContext): Promise<string>;
}

export function defineTool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, context: ToolContext) => string | Promise<string>,
): Tool {
  const input = z.object(shape);
  return { description, input, run: async (given, context) => run(input.parse(given), context) };
}

/** Models often send null for an argument that they mean to leave out. */
export function optional<Schema extends z.ZodType>(schema: Schema, description: string) {
  return z
    .preprocess((value) => value ?? undefined, schema.optional())
    .optional()
    .describe(description);
}
