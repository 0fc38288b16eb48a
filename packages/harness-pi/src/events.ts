import type { Usage } from "@twokey/harness-kit";
import * as z from "zod";

// The parts of `--mode json` that are read. A detail that changes shape in some release is dropped, so that it does
// not cost the event that holds it.
const detail = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const Tokens = z.int().nonnegative();

/** One request's. Zeros are what pi fills in when the provider reports nothing, or the model has no price. */
const Billed = z
  .object({
    input: Tokens,
    output: Tokens,
    cacheRead: Tokens.catch(0),
    cacheWrite: Tokens.catch(0),
    cost: detail(z.object({ total: z.number().positive() })),
  })
  .refine((usage) => usage.input + usage.output + usage.cacheRead + usage.cacheWrite > 0)
  .transform(({ cost, ...counts }): Usage => ({ ...counts, ...(cost && { costUsd: cost.total }) }));

const Assistant = z.object({
  role: z.literal("assistant"),
  content: z.array(detail(z.object({ type: z.literal("text"), text: z.string() }))),
  stopReason: z.string(),
  errorMessage: detail(z.string()),
  model: detail(z.string().min(1)),
  usage: detail(Billed),
});

/** It has usage when the tool called a model itself. */
const ToolResult = z.object({ role: z.literal("toolResult"), usage: detail(Billed) });

export const PiEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("session"), id: z.string() }),
  z.object({ type: z.literal("turn_start") }),
  z.object({ type: z.literal("message_end"), message: z.discriminatedUnion("role", [Assistant, ToolResult]) }),
  z.object({
    type: z.literal("tool_execution_start"),
    toolCallId: detail(z.string()),
    toolName: z.string(),
    args: detail(z.record(z.string(), z.unknown())),
  }),
  z.object({ type: z.literal("tool_execution_end"), toolCallId: z.string() }),
  z.object({ type: z.literal("compaction_end"), result: z.object({ usage: Billed }) }),
]);

export type AssistantMessage = z.infer<typeof Assistant>;
