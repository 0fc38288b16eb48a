import { type AgentSpec, chainOf, costOf, NO_SPEND, Role, type Settings, UsageError } from "@twokey/core";
import type { Harness } from "@twokey/harness-kit";
import type { Host } from "./host.ts";

export interface Agent {
  spec: AgentSpec;
  harness: Harness;
}

/** Every agent that a run may call. All are loaded before any of them runs. */
export class Roster {
  readonly #settings: Settings;
  readonly #agents: ReadonlyMap<string, Agent>;

  private constructor(settings: Settings, agents: ReadonlyMap<string, Agent>) {
    this.#settings = settings;
    this.#agents = agents;
  }

  static async load(settings: Settings, host: Pick<Host, "harness">): Promise<Roster> {
    const agents = new Map<string, Agent>();
    for (const spec of Role.options.flatMap((role) => chainOf(settings, role))) {
      const key = JSON.stringify(spec);
      if (!agents.has(key)) agents.set(key, { spec, harness: await host.harness(spec) });
    }
    return new Roster(settings, agents);
  }

  agent(role: Role, place: number): Agent {
    const agent = this.#agents.get(JSON.stringify(chainOf(this.#settings, role)[place]));
    if (!agent) throw new Error(`the ${role} has no agent ${place}`);
    return agent;
  }

  /** Throws a `UsageError` for an agent that cannot run, or that would spend unseen by the budget. */
  async check(cwd: string): Promise<void> {
    const problems = [...this.#agents.values()].map(
      async (agent) => (await agent.harness.diagnose({ cwd, model: agent.spec.model })) ?? this.#missingPrice(agent),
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

  #missingPrice({ spec, harness }: Agent): string | undefined {
    const { budgetUsd, costTable } = this.#settings;
    if (budgetUsd === undefined || harness.reports !== "tokens") return undefined;
    if (costOf(NO_SPEND.tokensByKind, [spec.model], costTable) !== undefined) return undefined;
    const row = spec.model === undefined ? 'a "default" row' : `a row for ${spec.model}`;
    return `${spec.harness} reports no cost, so a budget in dollars would never stop it: give a --cost-table with ${row}, or start a run with --budget-tokens in its place`;
  }
}
