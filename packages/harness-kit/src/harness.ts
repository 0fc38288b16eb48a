import type { Role, Usage } from "@twokey/core";
import type { AgentFailure, Session } from "@twokey/core/internal";
import type { Sandbox } from "@twokey/process";

/** One call to an agent. */
export interface TurnRequest {
  prompt: string;
  cwd: string;
  /** The top of the user's own folder, of which `cwd` may be in a copy. An agent may tie trust or settings to that path. */
  project?: string;
  role: Role;
  /** With `read`, the agent must be unable to write and must load none of the repository's agent configuration. */
  access: "write" | "read";
  signal: AbortSignal;
  model?: string;
  /** A session that this harness returned earlier. If the agent no longer knows it, a fresh one is started. */
  session?: Session;
  /** Added to the agent's environment. */
  env?: Readonly<Record<string, string>>;
  /** Folders outside `cwd` that a worker must be able to write to, for agents that confine it. They exist. */
  writable?: readonly string[];
  /** A JSON Schema for the reply, for agents that can enforce one. The prompt asks for the same shape. */
  replySchema?: Readonly<Record<string, unknown>>;
  /** What is left of the run's budget, for agents that report their cost only at the end and can stop themselves. */
  maxCostUsd?: number;
  timeoutMs?: number;
  /** The longest the agent may stay silent while none of its tools is running. */
  idleTimeoutMs?: number;
  /** Where the agent's raw output is kept, bounded in size. */
  transcriptPath?: string;
  /** For every process of this call. `runCli` applies it, and `runProcess` takes it. */
  sandbox?: Sandbox;
}

/** What an agent is doing, for people to watch. No verdict depends on these, so a slow reader may miss some. */
export type AgentEvent =
  | { type: "message"; text: string }
  /** `isDenied` marks a call that the agent's own permission rules refused. */
  | { type: "tool"; name: string; detail: string; isDenied?: true }
  /** The call's usage so far, not an increment. Budgets interrupt a call by these. */
  | { type: "usage"; usage: Usage }
  /** The model that answers, as the agent names it. */
  | { type: "model"; name: string };

export type TurnOutcome = ({ status: "completed"; reply: string } | AgentFailure) & {
  /** This call alone. Absent when the agent reported none. */
  usage?: Usage;
  session?: Session;
};

export interface Harness {
  readonly name: string;
  /** The most that its usage tells. Absent when that is nothing, or not known beforehand. */
  readonly reports?: "tokens" | "cost";
  /**
   * The names of files and folders that the agent obeys even with `access: "read"`. A reviewer gets a checkout that
   * has none of them, at any depth.
   */
  readonly agentConfig?: readonly string[];
  /** Its presence promises that the agent keeps to `request.sandbox`. Without it, a run with a sandbox is refused. */
  readonly confinement?: Confinement;
  /** Why this harness cannot run here, as one line with the remedy; undefined when it can. Spends nothing. */
  diagnose(where: Pick<TurnRequest, "cwd" | "model">): Promise<string | undefined>;
  /** The bytes of prompt that leave the model room to work, where that is limited. A longer review is done in parts. */
  promptBytes?(where: Pick<TurnRequest, "model" | "signal">): Promise<number>;
  /** Never throws. When it returns, no process that it started is alive. */
  run(request: TurnRequest): AsyncGenerator<AgentEvent, TurnOutcome>;
}

/** What an agent needs in a sandbox. */
export interface Confinement {
  /** The folders in which it keeps its login and sessions, from the home folder. */
  state?: readonly string[];
  /** It calls its model from inside, so it cannot work with no network. */
  needsNetwork?: boolean;
}

/** What the user chose for one agent. A harness takes what applies to it. */
export interface HarnessOptions {
  /** Extra arguments, to be passed through. */
  args?: readonly string[];
  /** A shell command that starts the agent. */
  command?: string;
  baseUrl?: string;
  /** The name of the variable that holds the key. */
  apiKeyEnv?: string;
}

/** The default export of a plugin. */
export interface HarnessPlugin {
  apiVersion: 1;
  create(options: HarnessOptions): Harness;
}
