import type { Usage } from "@twokey/harness-kit";
import * as z from "zod";

// The parts of `run --format json` that are read. A detail that changes shape in some release is dropped, so that it
// does not cost the event that holds it.
const detail = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const Tokens = z.int().nonnegative();

/** One request's. Zeros are what OpenCode fills in when the provider reports nothing. */
const Counts = z
  .object({
    input: Tokens,
    output: Tokens,
    reasoning: Tokens.catch(0),
    cache: z.object({ read: Tokens.catch(0), write: Tokens.catch(0) }),
  })
  .transform(
    ({ input, output, reasoning, cache }): Usage => ({
      input,
      output: output + reasoning,
      cacheRead: cache.read,
      cacheWrite: cache.write,
    }),
  )
  .refine((usage) => Object.values(usage).some((count) => count > 0));

const Step = z.object({
  reason: z.string(),
  tokens: detail(Counts),
  /** 0 for a model that has no price. */
  cost: detail(z.number().positive()),
});

const ToolCall = z.object({
  tool: z.string(),
  state: detail(z.object({ input: z.record(z.string(), z.unknown()), error: detail(z.string()) })),
});

const Fault = z.object({
  name: detail(z.string()),
  data: detail(
    z.object({
      message: detail(z.string()),
      statusCode: detail(z.int()),
      responseHeaders: detail(z.record(z.string(), z.string())),
      responseBody: detail(z.string()),
    }),
  ),
});

const Event = z.object({ sessionID: detail(z.string().min(1)) });

export const OpencodeEvent = z.discriminatedUnion("type", [
  Event.extend({ type: z.literal("step_start") }),
  Event.extend({ type: z.literal("text"), part: z.object({ text: z.string() }) }),
  Event.extend({ type: z.literal("tool_use"), part: ToolCall }),
  Event.extend({ type: z.literal("step_finish"), part: Step }),
  Event.extend({ type: z.literal("error"), error: Fault.catch({}) }),
]);

export type Fault = z.infer<typeof Fault>;
