import { isDeepStrictEqual } from "node:util";
import type { Agents } from "@twokey/core/internal";
import { whatRuns } from "../harnesses.ts";
import type { Options } from "../options/parse.ts";
import { chooseAgents, everyAgent } from "./choose.ts";
import { AGENT_FLAGS, REACH_FIELDS } from "./flags.ts";

/** `layer` over `base`. Where it changes an agent's harness, the model and arguments that were for the old one go. */
export function overlay(base: Options, layer: Options): Options {
  const merged = { ...base, ...layer, role: { ...base.role, ...layer.role } };
  const harness = layer.harness ?? impliedHarness(layer, merged) ?? base.harness;
  const [before, after] = [harnessesOf(base), harnessesOf({ ...merged, harness })];
  const stale = Object.values(AGENT_FLAGS).flatMap((flags, place) => {
    if (before[place] === undefined || before[place] === after[place]) return [];
    return [flags.model, flags.args];
  });
  return { ...merged, ...Object.fromEntries(stale.map((name) => [name, layer[name]])), harness };
}

/** The fewest options that choose these agents. It is how a resume lays its flags over a run's own. */
export function optionsFor(agents: Agents): Options & { harness: string } {
  const { worker, reviewer, roles, panel, fallbacks } = agents;
  const options: Options & { harness: string } = {
    harness: worker.harness,
    model: worker.model,
    "agent-arg": worker.args,
    fallback: fallbacks?.map(({ harness, model }) => ({ harness, model })),
    "approver-models": panel?.map(({ harness, model }) => (model ? `${harness}:${model}` : harness)),
  };
  const keep = (name: string, value: unknown, isImplied: unknown) => {
    if (!isDeepStrictEqual(value, isImplied)) Object.assign(options, { [name]: value });
  };
  keep("llm-provider", reviewer.harness, worker.harness);
  for (const field of REACH_FIELDS) {
    // Where the reviewer has a value of its own, the shared one is that of the other agents.
    const others = everyAgent(agents).filter((spec) => spec.harness !== reviewer.harness || spec === worker);
    keep(AGENT_FLAGS.worker[field], [...others, reviewer].find((spec) => spec[field])?.[field], undefined);
  }
  for (const field of ["model", "args", ...REACH_FIELDS] as const) {
    keep(AGENT_FLAGS.reviewer[field], reviewer[field], chooseAgents(options).reviewer[field]);
  }
  const apart = Object.entries(roles ?? {}).map(([role, { harness, model }]) => [role, { harness, model }]);
  keep("role", Object.fromEntries(apart), {});
  return options;
}

/** A command or an address names the worker's harness too, unless some agent already has a use for it. */
function impliedHarness(layer: Options, merged: Options): string | undefined {
  const named = [
    ...harnessesOf(merged),
    ...[...(merged.fallback ?? []), ...Object.values(merged.role ?? {})].map(({ harness }) => harness),
  ];
  const isWanted = (kind: string) =>
    named.some((harness) => harness !== undefined && (whatRuns(harness) ?? kind) === kind);
  if (layer["agent-cmd"] !== undefined && !isWanted("command")) return "command";
  return layer["base-url"] !== undefined && !isWanted("endpoint") ? "api" : undefined;
}

/** In the order of `AGENT_FLAGS`. */
function harnessesOf(options: Options): (string | undefined)[] {
  return [options.harness, options["llm-provider"] ?? options.harness];
}
