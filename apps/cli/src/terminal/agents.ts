import type { AgentSpec } from "@twokey/core";
import { type Agents, chainOf, shellWord } from "@twokey/core/internal";
import { oneLine } from "@twokey/runs/internal";
import { fromHome } from "./text.ts";

export function describeAgents(agents: Agents): string {
  const worker = describeAgent(agents.worker);
  const reviewer = (agents.panel ?? chainOf(agents, "approver").slice(0, 1)).map(describeAgent).join(", ");
  const apart = Object.entries(agents.roles ?? {}).flatMap(([role, spec]) =>
    role === "approver" ? [] : `; ${describeAgent(spec)} is the ${role}`,
  );
  const fallbacks = agents.fallbacks?.length
    ? `; fallback: ${agents.fallbacks.map(describeAgent).join(", then ")}`
    : "";
  return `${worker} works; ${worker === reviewer ? "a fresh session of it" : reviewer} reviews${apart.join("")}${fallbacks}`;
}

export function describeAgent({ harness, model, command, args = [], baseUrl, plugin }: AgentSpec): string {
  const details = [
    model,
    baseUrl && `at ${baseUrl.replace(/(?<=\/\/)[^/]*@|\?.*/g, "")}`,
    plugin && `from ${fromHome(plugin.entry)}`,
    args.length > 0 && `with ${args.map(shellWord).join(" ")}`,
  ].filter(Boolean);
  const name = command ? `\`${command}\`${harness === "command" ? "" : ` over ${harness}`}` : harness;
  return oneLine(details.length > 0 ? `${name} (${details.join(", ")})` : name);
}
