import fs from "node:fs";
import path from "node:path";
import { type AgentSpec, type Settings, UsageError } from "@twokey/core";
import type { Options } from "../../options/parse.ts";
import { OPTIONS } from "../../options/table.ts";
import { shellWord } from "../../terminal/text.ts";

export type Agents = Pick<Settings, "worker" | "reviewer">;

export const DEFAULT_AGENTS: Agents = {
  worker: { harness: OPTIONS.harness.default },
  reviewer: { harness: OPTIONS.harness.default },
};

/** `base` with whatever the options change. One function serves config files, flags and resumes. */
export function withOptions<Base extends Agents & Partial<Settings>>(base: Base, options: Options): Base {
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
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  return { ...base, ...Object.fromEntries(given), ...agentsWith(base, options) };
}

/** The reviewer follows the worker in whatever it has not been set apart in. */
function agentsWith(base: Agents, options: Options): Agents {
  const command =
    options["agent-cmd"] === undefined
      ? (base.worker.command ?? base.reviewer.command)
      : anchored(options["agent-cmd"]);
  const spec = (from: AgentSpec, harness: string, model: string | undefined): AgentSpec => ({
    harness,
    model: model ?? (harness === from.harness ? from.model : undefined),
    command: harness === "command" ? command : undefined,
  });
  const isOnlyCommand =
    options["agent-cmd"] !== undefined && (options["llm-provider"] ?? base.reviewer.harness) !== "command";
  const worker = spec(base.worker, options.harness ?? (isOnlyCommand ? "command" : base.worker.harness), options.model);

  const follows = {
    harness: base.reviewer.harness === base.worker.harness,
    model: base.reviewer.model === base.worker.model,
  };
  const harness = options["llm-provider"] ?? (follows.harness ? worker.harness : base.reviewer.harness);
  const reviewer = spec(
    base.reviewer,
    harness,
    options["llm-model"] ?? (follows.model && harness === worker.harness ? worker.model : undefined),
  );
  if (options["agent-cmd"] !== undefined && !worker.command && !reviewer.command) {
    throw new UsageError(
      `--agent-cmd is for the command harness, not for ${worker.harness}; drop it, or use --harness command`,
    );
  }
  return { worker, reviewer };
}

/** The reviewer starts in the clean room, from where a path that leaves the project would lead somewhere else. */
function anchored(command: string): string {
  return command.replace(/(?<=^|\s)\.\.\/[\w./-]+(?=\s|$)/g, (word) =>
    fs.existsSync(word) ? shellWord(path.resolve(word)) : word,
  );
}
