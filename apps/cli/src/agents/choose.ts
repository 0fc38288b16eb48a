import { type AgentSpec, UsageError } from "@twokey/core";
import type { Agents } from "@twokey/core/internal";
import { whatRuns } from "../harnesses.ts";
import type { Options } from "../options/parse.ts";
import { AGENT_FLAGS, REACH, REACH_FIELDS, type Reach } from "./flags.ts";

/** The agents that the options ask for. */
export function chooseAgents(options: Options & { harness: string }): Agents {
  const worker: AgentSpec = { harness: options.harness, model: options.model, args: options["agent-arg"] };
  // The worker's arguments never reach a reviewer: they are often there to lift its permissions.
  const reviewer = follower(
    { ...worker, args: undefined },
    {
      harness: options["llm-provider"],
      model: options["llm-model"],
      args: options["llm-arg"],
      command: options["llm-cmd"],
      baseUrl: options["llm-base-url"],
      apiKeyEnv: options["llm-api-key-env"],
    },
  );
  const roles = Object.entries(options.role ?? {}).map(
    ([role, own]) => [role, follower(role === "reference" ? worker : reviewer, own)] as const,
  );
  const approver = roles.find(([role]) => role === "approver")?.[1] ?? reviewer;
  const panel = options["approver-models"]?.map((name) => follower(approver, panelist(name, options)));
  const fallbacks = options.fallback?.map((choice) => follower({ ...worker, model: undefined }, choice));

  const all = [worker, reviewer, ...roles.map(([, spec]) => spec), ...(panel ?? []), ...(fallbacks ?? [])];
  const reached = (spec: AgentSpec) => withWindowOf(worker, withReach(spec, all, options));
  return {
    worker: reached(worker),
    reviewer: reached(reviewer),
    roles: roles.length > 0 ? Object.fromEntries(roles.map(([role, spec]) => [role, reached(spec)])) : undefined,
    panel: panel?.map(reached),
    fallbacks: fallbacks?.map(reached),
  };
}

/** A flag that no agent takes is a mistake. In a config file it may be there for another day's harness. */
export function requireUsed(flags: Options, agents: Agents): void {
  for (const field of REACH_FIELDS) {
    const harnesses = field === "command" ? "command or acp" : "api";
    const { worker, reviewer } = AGENT_FLAGS;
    const unused = [
      !everyAgent(agents).some((spec) => spec[field] !== undefined) && ([worker, agents.worker] as const),
      !takes(agents.reviewer, field) && ([reviewer, agents.reviewer] as const),
    ];
    for (const [names, { harness }] of unused.filter((pair) => pair !== false)) {
      if (flags[names[field]] === undefined) continue;
      throw new UsageError(
        `--${names[field]} does not apply to ${harness}; drop it, or use --${names.harness} ${harnesses}`,
      );
    }
  }
}

export function everyAgent({ worker, reviewer, roles = {}, panel = [], fallbacks = [] }: Agents): AgentSpec[] {
  return [worker, reviewer, ...Object.values(roles), ...panel, ...fallbacks];
}

/** What comes before a colon is a harness only if one goes by that name: `qwen3:8b` is a model. */
function panelist(
  name: string,
  { harness: worker, plugin = [], "llm-provider": reviewer }: Options,
): Partial<AgentSpec> {
  const [harness = "", ...rest] = name.split(":");
  const isHarness =
    whatRuns(harness) !== undefined || [worker, reviewer, ...plugin.map((one) => one.name)].includes(harness);
  return isHarness ? { harness, model: rest.join(":") || undefined } : { model: name };
}

/** On another harness, nothing of the leader's would make sense. */
function follower(leader: AgentSpec, own: Partial<AgentSpec>): AgentSpec {
  const { harness = leader.harness } = own;
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  return { ...(harness === leader.harness && leader), ...Object.fromEntries(given), harness };
}

/** `--agent-cmd`, `--base-url` and `--api-key-env` go to the first agent that can use them, and to others on its harness. */
function withReach(spec: AgentSpec, all: readonly AgentSpec[], options: Options): AgentSpec {
  const reached = { ...spec };
  for (const field of REACH_FIELDS) {
    const wants = (one: AgentSpec) => one[field] === undefined && (field !== "apiKeyEnv" || one.baseUrl === undefined);
    const owner =
      all.find((one) => wants(one) && whatRuns(one.harness) === REACH[field]) ??
      all.find((one) => wants(one) && takes(one, field));
    if (wants(spec) && owner?.harness === spec.harness) reached[field] = options[AGENT_FLAGS.worker[field]];
    if (!takes(spec, field)) reached[field] = undefined;
  }
  return reached;
}

/** A plugin is given everything. */
function takes({ harness }: AgentSpec, field: Reach): boolean {
  return (whatRuns(harness) ?? REACH[field]) === REACH[field];
}

/** A context window is a fact about a model, so it is the one argument of the worker's that others on that model share. */
function withWindowOf(worker: AgentSpec, spec: AgentSpec): AgentSpec {
  const windowIn = ({ args = [] }: AgentSpec) => /--context-window[= ]+\S+/.exec(args.join(" "))?.[0];
  const window = whatRuns(worker.harness) === "endpoint" && windowIn(worker);
  const isSameModel = spec.harness === worker.harness && spec.model === worker.model;
  return window && isSameModel && !windowIn(spec) ? { ...spec, args: [...(spec.args ?? []), window] } : spec;
}
