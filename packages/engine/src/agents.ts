import path from "node:path";
import {
  type AgentSpec,
  chainOf,
  costOf,
  NO_SPEND,
  type Plan,
  type Project,
  Role,
  type Settings,
  settingsUnder,
  UsageError,
} from "@twokey/core";
import type { Harness } from "@twokey/harness-kit";
import type { Host } from "./host.ts";
import { unconfinable } from "./sandbox/require.ts";

export interface Agent {
  spec: AgentSpec;
  harness: Harness;
}

/** Every agent that a run may call. All are loaded before any of them runs. */
export class Roster {
  readonly #settings: Settings;
  readonly #agents = new Map<string, Agent>();
  readonly #checked = new Set<Agent>();

  private constructor(settings: Settings) {
    this.#settings = settings;
  }

  static async load(settings: Settings, host: Pick<Host, "harness">, plan?: Plan): Promise<Roster> {
    const roster = new Roster(settings);
    await roster.#load(
      Role.options.flatMap((role) => chainOf(settings, role)),
      host,
    );
    if (plan) await roster.add(plan, host);
    return roster;
  }

  /** Adds the agents that a plan's tasks and gates name. */
  add(plan: Plan, host: Pick<Host, "harness">): Promise<void> {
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

  async #load(specs: readonly AgentSpec[], host: Pick<Host, "harness">): Promise<void> {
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
