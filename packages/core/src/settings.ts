import { z } from "zod";

export const AgentSpec = z.object({
  harness: z.string().min(1),
  model: z.string().optional(),
  /** The program that the `command` harness runs. */
  command: z.string().optional(),
});
export type AgentSpec = z.infer<typeof AgentSpec>;

const Milliseconds = z.number().positive();

/** Everything about a run that a resume may change. By design, no field here can express the bar. */
export const Settings = z.object({
  worker: AgentSpec,
  reviewer: AgentSpec,
  autonomous: z.boolean(),
  maxIterations: z.int().positive(),
  budgetTokens: z.number().positive().optional(),
  budgetUsd: z.number().positive().optional(),
  budgetTimeMs: Milliseconds.optional(),
  agentTimeoutMs: Milliseconds,
  idleTimeoutMs: Milliseconds,
  verifyTimeoutMs: Milliseconds,
});
export type Settings = z.infer<typeof Settings>;

const MINUTE = 60_000;

export const DEFAULT_SETTINGS = {
  autonomous: false,
  maxIterations: 10,
  agentTimeoutMs: 30 * MINUTE,
  idleTimeoutMs: 10 * MINUTE,
  verifyTimeoutMs: 10 * MINUTE,
} as const satisfies Partial<Settings>;
