import { type AgentSpec, UsageError } from "@twokey/core";
import type { Agents, PluginPin } from "@twokey/core/internal";
import { findPlugin, type PluginPlaces } from "@twokey/harness-kit";
import { PLUGIN_PREFIX, whatRuns } from "../harnesses.ts";
import type { Options } from "../options/parse.ts";
import { everyAgent } from "./choose.ts";

/** Says where the code of each harness that is not built in lies. A resumed run keeps the places that it has. */
export function pinPlugins(
  agents: Agents,
  named: Options["plugin"] = [],
  places: PluginPlaces,
  stored?: Agents,
): Agents {
  const builtIn = named.find(({ name }) => whatRuns(name));
  if (builtIn)
    throw new UsageError(`${builtIn.name} is a built-in harness; give the plugin ${builtIn.from} another name`);

  function pinOf(harness: string): PluginPin | undefined {
    const from = named.findLast(({ name }) => name === harness)?.from;
    if (from === undefined) {
      const kept = stored && everyAgent(stored).find((spec) => spec.harness === harness)?.plugin;
      return kept ?? (/^[\w.-]+$/.test(harness) ? findPlugin(PLUGIN_PREFIX + harness, places) : undefined);
    }
    const pin = findPlugin(from, places);
    if (!pin)
      throw new UsageError(
        `the plugin ${from}, named for the harness ${harness}, was not found; install it, or correct its path`,
      );
    return pin;
  }

  const pinned = (spec: AgentSpec): AgentSpec =>
    whatRuns(spec.harness) ? spec : { ...spec, plugin: pinOf(spec.harness) };
  const { worker, reviewer, roles, panel, fallbacks } = agents;
  return {
    worker: pinned(worker),
    reviewer: pinned(reviewer),
    roles: roles && Object.fromEntries(Object.entries(roles).map(([role, spec]) => [role, pinned(spec)])),
    panel: panel?.map(pinned),
    fallbacks: fallbacks?.map(pinned),
  };
}
