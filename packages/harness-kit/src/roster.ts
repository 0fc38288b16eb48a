import path from "node:path";
import { type AgentSpec, type Plan, Role, type Settings, UsageError } from "@twokey/core";
import { chainOf, costOf, NO_SPEND, type Project, settingsUnder } from "@twokey/core/internal";
import type { Harness } from "./harness.ts";

export interface Agent {
  spec: AgentSpec;
  harness: Harness;
}

export interface HarnessSource {
  /** Called once for each agent, before any runs. May throw a `UsageError`, for a harness that it does not know. */
  harness(spec: AgentSpec): Harness | Promise<Harness>;
}

/** Every agent that a run may call. All are loaded before any of them runs. */
export class Roster {
  readonly #settings: Settings;
  readonly #agents = new Map<string, Agent>();
  readonly #checked = new Set<Agent>();

  private constructor(settings: Settings) {
    this.#settings = settings;
  }

  static async load(settings: Settings, host: HarnessSource, plan?: Plan): Promise<Roster> {
    const roster = new Roster(settings);
    await roster.#load(
      Role.options.flatMap((role) => chainOf(settings, role)),
      host,
    );
    if (plan) await roster.add(plan, host);
    return roster;
  }

  /** Adds the agents that a plan's tasks and gates name. */
  add(plan: Plan, host: HarnessSource): Promise<void> {
    const chains = settingsUnder(plan, this.#settings).flatMap((seen) =>
      seen.worker === this.#settings.worker ? chainOf(seen, "approver") : chainOf(seen, "worker"),
    );
    return this.#load(chains, host);
  }

  /** Equal for two rosters of the same agents. */
  get names(): string {
    return [...this.#agents.keys()].join();
  }

  /** `settings` are those that one task sees. */
  agent(role: Role, place: number, settings = this.#settings): Agent {
    const agent = this.#agents.get(JSON.stringify(chainOf(settings, role)[place]));
    if (!agent) throw new Error(`the ${role} has no agent ${place}`);
    return agent;
  }

  /** Throws a `UsageError` for an agent that cannot run, or that would spend unseen by the budget. */
  async check({ root, folder }: Project): Promise<void> {
    const cwd = path.join(root, folder);
    const unchecked = [...this.#agents.values()].filter((agent) => !this.#checked.has(agent));
    for (const agent of unchecked) this.#checked.add(agent);
    const problems = unchecked.map(
      async (agent) =>
        unconfinable(this.#settings, agent) ??
        (await agent.harness.diagnose({ cwd, model: agent.spec.model })) ??
        this.#missingPrice(agent),
    );
    const problem = (await Promise.all(problems)).find(Boolean);
    if (problem) throw new UsageError(problem);
  }

  /** The harnesses whose calls a budget of tokens or dollars may not see. */
  unmetered(): string[] {
    if (this.#settings.budgetTokens === undefined && this.#settings.budgetUsd === undefined) return [];
    const silent = [...this.#agents.values()].filter(({ harness }) => harness.reports === undefined);
    return [...new Set(silent.map(({ spec }) => spec.harness))];
  }

  async #load(specs: readonly AgentSpec[], host: HarnessSource): Promise<void> {
    for (const spec of specs) {
      const key = JSON.stringify(spec);
      if (!this.#agents.has(key)) this.#agents.set(key, { spec, harness: await host.harness(spec) });
    }
  }

  #missingPrice({ spec, harness }: Agent): string | undefined {
    const { budgetUsd, costTable } = this.#settings;
    if (budgetUsd === undefined || harness.reports !== "tokens") return undefined;
    if (costOf(NO_SPEND.tokensByKind, [spec.model], costTable) !== undefined) return undefined;
    const row = spec.model === undefined ? 'a "default" row' : `a row for ${spec.model}`;
    return `${spec.harness} reports no cost, so a budget in dollars would never stop it: give a --cost-table with ${row}, or start a run with --budget-tokens in its place`;
  }
}

/** Why an agent cannot play its part in this sandbox, if it cannot. */
export function unconfinable({ sandbox, worker }: Partial<Settings>, { spec, harness }: Agent): string | undefined {
  if (!sandbox) return undefined;
  if (!harness.confinement)
    return `the ${spec.harness} harness does not say that it keeps to a sandbox; build it with cliHarness or give it a \`confinement\`, or drop --sandbox`;
  if (sandbox.net !== "none" || !harness.confinement.needsNetwork || spec !== worker) return undefined;
  return `with --sandbox-net none, ${spec.harness} could not reach its model; name the model's host, as in --sandbox-net allow:HOST`;
}
