import type { AgentFailure, Role, Usage } from "@twokey/core";

/** One call to an agent. */
export interface TurnRequest {
  prompt: string;
  cwd: string;
  role: Role;
  /** With `read`, the agent must be unable to write and must load none of the repository's agent configuration. */
  access: "write" | "read";
  signal: AbortSignal;
  model?: string;
  /** A session that this harness returned earlier. If the agent no longer knows it, a fresh one is started. */
  session?: string;
  /** Added to the agent's environment. */
  env?: Readonly<Record<string, string>>;
  /** A JSON Schema for the reply, for agents that can enforce one. The prompt asks for the same shape. */
  replySchema?: Readonly<Record<string, unknown>>;
  timeoutMs?: number;
  /** The longest the agent may stay silent. */
  idleTimeoutMs?: number;
  /** Where the agent's raw output is kept, bounded in size. */
  transcriptPath?: string;
}

/** What an agent is doing, for people to watch. Nothing is decided from these, so a slow reader may miss some. */
export type AgentEvent =
  | { type: "message"; text: string }
  | { type: "tool"; name: string; detail: string }
  /** The call's usage so far, not an increment. */
  | { type: "usage"; usage: Usage };

export type TurnOutcome = ({ status: "completed"; reply: string } | AgentFailure) & {
  /** This call alone. Absent when the agent reported none. */
  usage?: Usage;
  session?: string;
};

export interface Harness {
  readonly name: string;
  /** Why this harness cannot run here, as one line with the remedy; undefined when it can. Spends nothing. */
  diagnose(cwd: string): Promise<string | undefined>;
  /** Never throws. When it returns, no process that it started is alive. */
  run(request: TurnRequest): AsyncGenerator<AgentEvent, TurnOutcome>;
}
