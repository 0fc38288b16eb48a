import fs from "node:fs";
import path from "node:path";
import type { Settings } from "@twokey/core";
import { type Agents, shellWord } from "@twokey/core/internal";
import type { PluginPlaces } from "@twokey/harness-kit";
import { chooseAgents, requireUsed } from "../../agents/choose.ts";
import { pinPlugins } from "../../agents/plugins.ts";
import { clusterFrom } from "../../cluster.ts";
import { readCostTable } from "../../options/cost-table.ts";
import type { Options } from "../../options/parse.ts";

/** The settings that the options give, over those of the run that is resumed. `flags` are those typed just now. */
export async function settingsFrom(
  options: Options & { harness: string },
  { flags, places, stored }: { flags: Options; places: PluginPlaces; stored?: Settings },
): Promise<Agents & Partial<Settings>> {
  const agents = chooseAgents({
    ...options,
    "agent-cmd": anchored(options["agent-cmd"]),
    "llm-cmd": anchored(options["llm-cmd"]),
  });
  requireUsed(flags, agents);
  const table = options["cost-table"];
  return {
    ...limitsFrom(options),
    cluster: await clusterFrom(options, flags, stored?.cluster),
    ...(table !== undefined && { costTable: await readCostTable(table) }),
    ...pinPlugins(agents, options.plugin, places, stored),
  };
}

export function limitsFrom(options: Options): Partial<Settings> {
  const limits = {
    autonomous: options.autonomous,
    maxIterations: options["max-iterations"],
    budgetTokens: options["budget-tokens"],
    budgetUsd: options["budget-usd"],
    budgetTimeMs: options["budget-time"],
    agentTimeoutMs: options["agent-timeout"],
    idleTimeoutMs: options["idle-timeout"],
    verifyTimeoutMs: options["verify-timeout"],
  };
  return Object.fromEntries(Object.entries(limits).filter(([, value]) => value !== undefined));
}

/** The reviewer starts in the clean room, from where a path that leaves the project would lead somewhere else. */
function anchored(command: string | undefined): string | undefined {
  return command?.replace(/(?<=^|\s)\.\.\/[\w./-]+(?=\s|$)/g, (word) =>
    fs.existsSync(word) ? shellWord(path.resolve(word)) : word,
  );
}
