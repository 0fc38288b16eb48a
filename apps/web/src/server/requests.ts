import { UsageError } from "@twokey/core";
import type { Context } from "hono";
import * as z from "zod";

/** What a flag's value means is for the CLI to judge, in its own words. */
const Value = z
  .string()
  .max(20_000)
  .refine((text) => !text.includes("\0"), "it holds a NUL character");
const Text = z.string().max(500_000);
const Task = z
  .string()
  .regex(/^[A-Za-z0-9][\w./-]{0,199}$/, "it is not a task's id")
  .default("main");

export const LIMITS = [
  "max-iterations",
  "budget-tokens",
  "budget-usd",
  "budget-time",
  "agent-timeout",
  "idle-timeout",
  "verify-timeout",
] as const;
const SETTINGS = [
  "harness",
  "model",
  "agent-cmd",
  "worktree",
  "mode",
  "candidates",
  "plan-file",
  "contract",
  "issue",
  "concurrency",
  "pr",
] as const;

export const RunPath = z.object({ id: z.string().regex(/^[0-9a-z]{8,32}$/, "it is not a run's whole id") });
export const RunsQuery = z.object({
  show: z.enum(["all", "waiting", "running", "stopped", "done"]).default("all"),
  search: z.string().max(200).default(""),
  project: z.string().max(4096).default(""),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
});
export type RunsQuery = z.infer<typeof RunsQuery>;
export const TaskQuery = z.object({
  task: Task,
  iteration: z.coerce.number().int().min(1).optional(),
  page: z.coerce.number().int().min(0).default(0),
});
export const FileQuery = z.object({ file: Value.min(1) });
export const CallQuery = z.object({ call: Value.min(1) });
export const LogQuery = z.object({ log: Value.min(1) });

export const Start = z.strictObject({
  goal: Text.default(""),
  /** A list to run as a queue. */
  queue: Value.optional(),
  checks: z.array(Value).max(50).default([]),
  autonomous: z.boolean().default(false),
  flags: z.partialRecord(z.enum([...SETTINGS, ...LIMITS]), Value).default({}),
});
export const Resume = z.strictObject({
  flags: z.partialRecord(z.enum(["note", "waive", ...LIMITS]), Value).default({}),
});
export const Note = z.strictObject({ text: Value });
export const Stop = z.strictObject({});
export const Deed = z.object({ deed: z.enum(["apply", "undo", "redo", "commit", "pr"]) });
export const Delivering = z.strictObject({ withUnpushed: z.boolean().default(false) });
export const Together = z.strictObject({ ids: z.array(RunPath.shape.id).min(1).max(1000) });
export const Respond = z.strictObject({
  question: z.string().max(100),
  response: z.discriminatedUnion("kind", [
    z.strictObject({ kind: z.enum(["approve", "reject"]) }),
    z.strictObject({ kind: z.enum(["feedback", "edit", "answer"]), text: Text }),
  ]),
});

export function parse<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const faults = error.issues.slice(0, 3).map(({ path, message }) => `${path.join(".") || "the request"}: ${message}`);
  throw new UsageError(faults.join("; "));
}

export async function bodyOf<Value>({ req }: Context, schema: z.ZodType<Value>): Promise<Value> {
  const given: unknown = await req.json().catch((error: unknown) => {
    throw error instanceof SyntaxError ? new UsageError("the request's body is not JSON") : error;
  });
  return parse(schema, given);
}
