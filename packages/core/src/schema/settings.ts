import * as z from "zod";
import { UsageError } from "../input/usage-error.ts";
import { Role } from "./agent.ts";
import { CostTable } from "./cost-table.ts";
import { SandboxSettings } from "./sandbox.ts";

/** Where a plugin's code is. `digest` holds a plugin that lies within the worker's reach to what it was at the start. */
export const PluginPin = z.object({ entry: z.string(), digest: z.string().optional() });
export type PluginPin = z.infer<typeof PluginPin>;

export const AgentSpec = z.object({
  harness: z.string().min(1),
  model: z.string().optional(),
  /** The shell command that starts the agent, for the harnesses that run any program. */
  command: z.string().optional(),
  /** Extra arguments for the harness. */
  args: z.array(z.string()).optional(),
  baseUrl: z.string().optional(),
  /** The name of the variable that holds the key. The key itself is never stored. */
  apiKeyEnv: z.string().optional(),
  plugin: PluginPin.optional(),
});
export type AgentSpec = z.infer<typeof AgentSpec>;

/** `single` has no plan. `delegated` runs a plan's tasks one at a time, and `batch` as many as are ready. */
export const RunMode = z.enum(["single", "delegated", "batch"]);
export type RunMode = z.infer<typeof RunMode>;

export const MOST_CANDIDATES = 16;
export const DEFAULT_CONCURRENCY = 4;

const Milliseconds = z.number().positive();

/** Everything about a run that a resume may change. By design, no field here can express the bar. */
export const Settings = z.object({
  worker: AgentSpec,
  /** Plays every role that only reads, unless `roles` names another. */
  reviewer: AgentSpec,
  roles: z.partialRecord(Role.exclude(["worker"]), AgentSpec).optional(),
  /** The approvers, seat by seat, starting again when there are more seats. None stands in for another. */
  panel: z.array(AgentSpec).min(1).optional(),
  /** In order, the agents that stand in for the worker's. */
  fallbacks: z.array(AgentSpec).optional(),
  costTable: CostTable.optional(),
  autonomous: z.boolean(),
  maxIterations: z.int().positive(),
  budgetTokens: z.number().positive().optional(),
  budgetUsd: z.number().positive().optional(),
  budgetTimeMs: Milliseconds.optional(),
  agentTimeoutMs: Milliseconds,
  idleTimeoutMs: Milliseconds,
  verifyTimeoutMs: Milliseconds,
  /** The attempts in each iteration. Absence means one. */
  candidates: z.int().min(1).max(MOST_CANDIDATES).optional(),
  /** Absence means `single`. */
  mode: RunMode.optional(),
  /** The most tasks at once in `batch` mode. */
  concurrency: z.int().positive().optional(),
  sandbox: SandboxSettings.optional(),
  /** Absence means that every step runs here. `remote` is the git remote through which trees travel. */
  cluster: z
    .object({ engine: z.literal("temporal"), address: z.string().optional(), remote: z.string().min(1) })
    .optional(),
});
export type Settings = z.infer<typeof Settings>;

export type Agents = Pick<Settings, "worker" | "reviewer" | "roles" | "panel" | "fallbacks">;

const MINUTE = 60_000;

export const DEFAULT_SETTINGS = {
  autonomous: false,
  maxIterations: 10,
  agentTimeoutMs: 30 * MINUTE,
  idleTimeoutMs: 10 * MINUTE,
  verifyTimeoutMs: 10 * MINUTE,
} as const satisfies Partial<Settings>;

/** The agents that may play a role, first choice first. A reviewer that was set apart on another harness has no stand-in. */
export function chainOf(
  { worker, reviewer, roles, panel = [], fallbacks = [] }: Agents,
  role: Role,
): [AgentSpec, ...AgentSpec[]] {
  if (role === "worker") return [worker, ...fallbacks];
  if (role === "reference") return roles?.reference ? [roles.reference] : [worker, ...fallbacks];
  if (role === "approver" && panel[0]) return [panel[0], ...panel.slice(1)];
  const first = roles?.[role] ?? reviewer;
  if (first.harness !== worker.harness) return [first];
  // A worker's arguments may lift its permissions, so they never reach a reviewer.
  return [
    first,
    ...fallbacks.map((spec) => ({ ...spec, args: spec.harness === first.harness ? first.args : undefined })),
  ];
}

/** Only the worker is required. The reviewer defaults to a fresh session of the same agent. */
export type GivenSettings = Partial<Settings> & { worker: AgentSpec };

/** The settings in full. Throws a `UsageError` for any that are not valid. */
export function completeSettings(given: GivenSettings): Settings {
  const defined = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const { data, error } = Settings.strict().safeParse({ ...DEFAULT_SETTINGS, reviewer: given.worker, ...defined });
  if (data) return data;
  const faults = error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
  throw new UsageError(`the settings are not valid: ${faults.join("; ")}`);
}
