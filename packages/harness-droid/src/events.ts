import * as z from "zod";

// The parts of `droid exec --output-format stream-json` that are read. A detail that changes shape in some release
// is dropped, so that it does not cost the event that holds it.
const detail = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const Tokens = z.int().nonnegative();

/** The whole session's. With any provider, its input leaves out the cache and its output includes thinking. */
const SessionUsage = z
  .object({
    input_tokens: Tokens,
    output_tokens: Tokens,
    cache_read_input_tokens: Tokens.catch(0),
    cache_creation_input_tokens: Tokens.catch(0),
  })
  .transform((usage) => ({
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite: usage.cache_creation_input_tokens,
  }));

export const DroidEvent = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("system"),
    subtype: z.literal("init"),
    session_id: z.string(),
    model: detail(z.string()),
  }),
  z.object({ type: z.literal("message"), role: z.literal("assistant"), id: detail(z.string()), text: z.string() }),
  z.object({
    type: z.literal("tool_call"),
    id: detail(z.string()),
    messageId: detail(z.string()),
    toolName: z.string(),
    parameters: z.record(z.string(), z.unknown()).catch({}),
  }),
  z.object({ type: z.literal("tool_result"), id: z.string(), error: detail(z.object({ message: z.string() })) }),
  z.object({
    type: z.literal("completion"),
    finalText: z.string(),
    /** The model's answers in the whole session. */
    numTurns: detail(z.int()),
    usage: detail(SessionUsage),
  }),
  z.object({ type: z.literal("error"), message: z.string() }),
]);
