import * as z from "zod";

// The parts of `--output-format stream-json` that are read. A detail that changes shape in some release is dropped,
// so that it does not cost the event that holds it.
const detail = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const Tokens = z.int().nonnegative();

/** For the whole call. `input_tokens` includes `cached`. Reasoning is in `total_tokens` alone. */
const Stats = z.object({
  total_tokens: Tokens,
  input_tokens: Tokens,
  output_tokens: Tokens,
  cached: Tokens.catch(0),
  models: detail(z.record(z.string(), z.object({ total_tokens: Tokens }))),
});

export const GeminiEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("init"), session_id: z.string(), model: detail(z.string().min(1)) }),
  z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() }),
  z.object({
    type: z.literal("tool_use"),
    tool_name: z.string(),
    tool_id: detail(z.string()),
    parameters: detail(z.record(z.string(), z.unknown())),
  }),
  z.object({ type: z.literal("tool_result"), tool_id: z.string(), error: detail(z.object({ type: z.string() })) }),
  z.object({ type: z.literal("error"), severity: detail(z.string()), message: z.string() }),
  z.object({
    type: z.literal("result"),
    status: z.string(),
    error: detail(z.object({ message: z.string() })),
    stats: detail(Stats),
  }),
]);

export type Stats = z.infer<typeof Stats>;
