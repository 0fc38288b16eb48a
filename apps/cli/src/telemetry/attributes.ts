import type { Attributes } from "@opentelemetry/api";
import type { Progress } from "@twokey/engine";
import type { AgentCall } from "@twokey/engine/internal";

/** The names that the GenAI conventions have for the makers of these agents. Any other goes by its harness. */
const PROVIDERS: Readonly<Record<string, string>> = { claude: "anthropic", codex: "openai", gemini: "gcp.gemini" };

export function callAttributes({ task, role, seat, iteration, gate, harness, model }: AgentCall): Attributes {
  return {
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.provider.name": PROVIDERS[harness] ?? harness,
    "gen_ai.agent.name": role,
    "gen_ai.request.model": model,
    "twokey.harness": harness,
    "twokey.task.id": task,
    "twokey.seat": seat,
    "twokey.iteration": iteration,
    "twokey.gate": gate,
  };
}

export function outcomeAttributes({ status, usage, model }: Extract<Progress, { type: "call-ended" }>): Attributes {
  return {
    "twokey.status": status,
    "gen_ai.response.model": model,
    // By the conventions, input includes what was read from a cache or written to one.
    "gen_ai.usage.input_tokens": usage && usage.input + usage.cacheRead + usage.cacheWrite,
    "gen_ai.usage.output_tokens": usage?.output,
    "gen_ai.usage.cache_read.input_tokens": usage?.cacheRead,
    "gen_ai.usage.cache_creation.input_tokens": usage?.cacheWrite,
    "twokey.cost_usd": usage?.costUsd,
  };
}
