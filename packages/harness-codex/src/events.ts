import * as z from "zod";

// The parts of `codex exec --json` that are read.

const Tokens = z.int().nonnegative();

/** The whole thread's. Its input includes both cache counts, and its output includes reasoning. */
const ThreadUsage = z
  .object({
    input_tokens: Tokens,
    cached_input_tokens: Tokens.catch(0),
    cache_write_input_tokens: Tokens.catch(0),
    output_tokens: Tokens,
  })
  .transform((usage) => ({
    input: Math.max(0, usage.input_tokens - usage.cached_input_tokens - usage.cache_write_input_tokens),
    output: usage.output_tokens,
    cacheRead: usage.cached_input_tokens,
    cacheWrite: usage.cache_write_input_tokens,
  }));

const Tool = z.object({ id: z.string(), status: z.string().optional().catch(undefined) });

const Item = z.discriminatedUnion("type", [
  z.object({ type: z.literal("agent_message"), text: z.string() }),
  Tool.extend({ type: z.literal("command_execution"), command: z.string() }),
  Tool.extend({ type: z.literal("file_change"), changes: z.array(z.object({ path: z.string() })) }),
  Tool.extend({ type: z.literal("mcp_tool_call"), server: z.string(), tool: z.string() }),
  Tool.extend({ type: z.literal("web_search"), query: z.string() }),
]);

export const CodexEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.literal(["item.started", "item.completed"]), item: Item }),
  z.object({ type: z.literal("turn.completed"), usage: ThreadUsage.optional().catch(undefined) }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  /** Not the end: Codex may try again. */
  z.object({ type: z.literal("error"), message: z.string() }),
]);

export type ToolItem = Exclude<z.infer<typeof Item>, { type: "agent_message" }>;
