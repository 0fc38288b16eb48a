import * as z from "zod";

// The parts of `--output-format stream-json` that are read. A detail that changes shape in some release
// is dropped, so that it does not cost the event that holds it.
const detail = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const Tokens = z.int().nonnegative();
const Dollars = z.number().nonnegative();

const ApiUsage = z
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

const ModelUsage = z
  .object({
    inputTokens: Tokens,
    outputTokens: Tokens,
    cacheReadInputTokens: Tokens,
    cacheCreationInputTokens: Tokens,
    costUSD: Dollars,
  })
  .transform((usage) => ({
    input: usage.inputTokens,
    output: usage.outputTokens,
    cacheRead: usage.cacheReadInputTokens,
    cacheWrite: usage.cacheCreationInputTokens,
    costUsd: usage.costUSD,
  }));

const Init = z.object({
  type: z.literal("system"),
  subtype: z.literal("init"),
  session_id: z.string(),
  model: detail(z.string()),
  apiKeySource: detail(z.string()),
});

const Retry = z.object({
  type: z.literal("system"),
  subtype: z.literal("api_retry"),
  attempt: detail(z.int()),
  retry_delay_ms: detail(z.number()),
  error_status: detail(z.int()),
});

const Block = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({
    type: z.literal("tool_use"),
    id: detail(z.string()),
    name: z.string(),
    input: z.record(z.string(), z.unknown()),
  }),
]);

const Assistant = z.object({
  type: z.literal("assistant"),
  message: z.object({ id: detail(z.string()), content: z.array(detail(Block)), usage: detail(ApiUsage) }),
  /** Set when the CLI wrote this message itself, to report an error. */
  error: detail(z.string()),
});

const ToolResults = z.object({
  type: z.literal("user"),
  message: z.object({ content: z.array(detail(z.object({ tool_use_id: z.string() }))) }),
});

const RateLimit = z.object({
  type: z.literal("rate_limit_event"),
  /** `resetsAt` is in seconds since the epoch. */
  rate_limit_info: z.object({ status: z.string(), resetsAt: detail(z.number()) }),
});

const Result = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: detail(z.string()),
  structured_output: z.unknown().optional(),
  errors: detail(z.array(z.string())),
  permission_denials: detail(
    z.array(z.object({ tool_name: z.string(), tool_input: z.record(z.string(), z.unknown()).catch({}) })),
  ),
  api_error_status: detail(z.int()),
  startup_failure_reason: detail(z.string()),
  usage: detail(ApiUsage),
  total_cost_usd: detail(Dollars),
  modelUsage: detail(z.record(z.string(), ModelUsage)),
  model_usage_since_last_result: detail(z.record(z.string(), ModelUsage)),
});

export const ClaudeEvent = z.discriminatedUnion("type", [
  z.discriminatedUnion("subtype", [Init, Retry]),
  Assistant,
  ToolResults,
  RateLimit,
  Result,
]);

export type RetryEvent = z.infer<typeof Retry>;
export type AssistantEvent = z.infer<typeof Assistant>;
export type ResultEvent = z.infer<typeof Result>;
