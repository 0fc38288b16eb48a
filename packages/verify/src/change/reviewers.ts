import fs from "node:fs";
import path from "node:path";
import { Fence } from "@twokey/contract/internal";
import type { Role, Settings } from "@twokey/core";
import {
  type Allowance,
  type Answer,
  chainOf,
  type Proposal,
  type Review,
  type StageReview,
  stagesOf,
  tally,
} from "@twokey/core/internal";
import { runTurn, type TurnOutcome, type TurnRequest } from "@twokey/harness-kit";
import type { Agent, Roster } from "@twokey/harness-kit/internal";
import type { SandboxPolicy } from "@twokey/sandbox";
import type { Secrets } from "@twokey/workspace/internal";
import { type ArbiterBrief, arbiterPrompt } from "../amendments/arbiter-prompt.ts";
import { readAllowances } from "../amendments/arbiter-reply.ts";
import { convene, type PanelRequest } from "../review/panel.ts";
import { Refusal } from "./refusal.ts";

/** The agents that a check may ask. */
export interface Reviewers {
  settings: Settings;
  roster: Roster;
}

interface Setting extends Reviewers, Pick<PanelRequest, "bar" | "room"> {
  sandbox?: SandboxPolicy;
  secrets: Secrets;
  signal: AbortSignal;
  onCall?(role: Role): void;
}

const TRIES = 2;

/** Asks the arbiter and the reviewers about a change that no run made. An agent that gives no answer is a `Refusal`. */
export class ChangeReviewers {
  readonly #setting: Setting;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  async arbitrate(proposals: readonly Proposal[]): Promise<Allowance[]> {
    const { bar, room } = this.#setting;
    const { contract, project, files } = bar;
    const brief: ArbiterBrief = { goals: [contract.goal], contract, folder: project.folder, proposals };
    const fence = new Fence();
    const { reply } = await this.#answer("arbiter", this.#chain("arbiter", 0), async (agent) => {
      const cwd = path.join(await room.readingCopy(files.tree, agent.harness.agentConfig ?? []), project.folder);
      fs.mkdirSync(cwd, { recursive: true });
      return this.#call(agent, { role: "arbiter", access: "read", cwd, prompt: arbiterPrompt(brief, fence) });
    });
    return readAllowances(fence.strip(reply), brief);
  }

  /** The contract's stages in order, up to the first that vetoes. */
  async review(facts: Omit<PanelRequest, "bar" | "room" | "stage">): Promise<StageReview[]> {
    const { bar, room } = this.#setting;
    const reviews: StageReview[] = [];
    for (const stage of stagesOf(bar.contract)) {
      const { name: gate, role, seats } = stage;
      const chains = Array.from({ length: seats }, (_, seat) => this.#chain(role, seat));
      const hidden = [...new Set(chains.flat().flatMap(({ harness }) => harness.agentConfig ?? []))];
      const vote = await convene({ ...facts, bar, room, stage, hidden });
      const env = role === "approver" ? { TWOKEY_GATE: gate } : undefined;
      const votes: Answer[] = [];
      for (const [seat, chain] of chains.entries()) {
        const ask = async (agent: Agent) => {
          const promptBytes = await agent.harness.promptBytes?.({
            model: agent.spec.model,
            signal: this.#setting.signal,
          });
          const reviewer = { seat, command: agent.spec.command, promptBytes };
          return (await vote({ ...reviewer, ask: (request) => this.#call(agent, { ...request, env }) })).review;
        };
        votes.push(await this.#answer(role, chain, ask));
      }
      reviews.push({ gate, seats, votes });
      if (tally(seats, votes) !== "pass") break;
    }
    return reviews;
  }

  /** A panel gives each seat one agent. Otherwise the role's fallbacks follow its own. */
  #chain(role: Role, seat: number): Agent[] {
    const { settings, roster } = this.#setting;
    const agents = chainOf(settings, role).map((_, place) => roster.agent(role, place));
    return agents.filter((_, place) => role !== "approver" || !settings.panel || place === seat % agents.length);
  }

  async #answer<Reply extends TurnOutcome | Review>(
    role: Role,
    chain: readonly Agent[],
    ask: (agent: Agent) => Promise<Reply>,
  ): Promise<Extract<Reply, { status: "completed" | "answered" }>> {
    let failure: Exclude<Review, Answer> = { status: "cancelled" };
    for (const agent of chain.flatMap((one) => Array.from({ length: TRIES }, () => one))) {
      this.#setting.signal.throwIfAborted();
      const reply: TurnOutcome | Review = await ask(agent);
      if (reply.status === "completed" || reply.status === "answered")
        return reply as Extract<Reply, { status: "completed" | "answered" }>;
      failure = reply;
    }
    throw new Refusal({ code: "reviewer-error", role, failure });
  }

  async #call(
    agent: Agent,
    request: Pick<TurnRequest, "role" | "access" | "cwd" | "prompt" | "replySchema" | "env">,
  ): Promise<TurnOutcome> {
    const { settings, sandbox, secrets, signal, onCall } = this.#setting;
    onCall?.(request.role);
    return runTurn(agent.harness, {
      ...request,
      prompt: secrets.mask(request.prompt),
      model: agent.spec.model,
      env: { TWOKEY_ROLE: request.role, ...request.env },
      signal,
      timeoutMs: settings.agentTimeoutMs,
      idleTimeoutMs: settings.idleTimeoutMs,
      sandbox: await sandbox?.forTurn(request, agent),
    });
  }
}
