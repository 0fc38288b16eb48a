import type { AgentSpec } from "@twokey/core";
import type { OptionName } from "../options/table.ts";

/** The options that choose each agent. The reviewer follows the worker in whatever it is not given. */
export const AGENT_FLAGS = {
  worker: {
    harness: "harness",
    model: "model",
    args: "agent-arg",
    command: "agent-cmd",
    baseUrl: "base-url",
    apiKeyEnv: "api-key-env",
  },
  reviewer: {
    harness: "llm-provider",
    model: "llm-model",
    args: "llm-arg",
    command: "llm-cmd",
    baseUrl: "llm-base-url",
    apiKeyEnv: "llm-api-key-env",
  },
} as const satisfies Record<string, Partial<Record<keyof AgentSpec, OptionName>>>;

/** What a harness must run for each of these to mean anything to it. */
export const REACH = { command: "command", baseUrl: "endpoint", apiKeyEnv: "endpoint" } as const;
export type Reach = keyof typeof REACH;
export const REACH_FIELDS = Object.keys(REACH) as Reach[];
