import type { ContractSource, PlanSource } from "@twokey/contract";
import type { Command, Role, RunEvent, RungResult, RunState, Settings, TaskId, Usage } from "@twokey/core";
import type { ApprovalPreview, CommandsPreview, PlanPreview, Posted, SealPreview } from "@twokey/core/internal";
import type { AgentEvent, TurnOutcome } from "@twokey/harness-kit";
import type { HarnessSource } from "@twokey/harness-kit/internal";
import type { Question } from "@twokey/runs/internal";
import type { CustomRung } from "@twokey/verify/internal";
import type { Dispatcher } from "./dispatcher.ts";
import type { Shared } from "./shared.ts";

export type LogLevel = "debug" | "info" | "warn" | "error" | "silent";

/** `true` seals and `false` rejects. Feedback has the author draft again, and an edited contract is frozen in its place. */
export type SealAnswer = boolean | { feedback: string } | { edited: ContractSource };

export type PlanAnswer = boolean | { feedback: string } | { edited: PlanSource };

/** One call to an agent. The same object is reported at its start and at its end. */
export interface AgentCall {
  task: TaskId;
  role: Role;
  seat?: number;
  iteration?: number;
  gate?: string;
  harness: string;
  /** The model that was asked for. */
  model?: string;
}

export type Progress =
  /** It is on disk, and `state` follows from it. */
  | { type: "event"; event: RunEvent; state: RunState }
  | { type: "command"; command: Command; state: RunState }
  /** Follows the command's event, if it left one. */
  | { type: "command-ended"; command: Command }
  | { type: "call-started"; call: AgentCall }
  /** `model` is the one that answered, if the agent named it. */
  | { type: "call-ended"; call: AgentCall; status: TurnOutcome["status"]; usage?: Usage; model?: string }
  | { type: "seal"; preview: SealPreview }
  | { type: "plan"; preview: PlanPreview }
  /** Steps are queued, and no worker is there to take them. The run goes on waiting. */
  | { type: "no-workers" }
  /** Something that may take long has begun, such as a copy of the dependencies. */
  | { type: "status"; doing: string }
  /** The run waits for a person. */
  | { type: "question"; question: Question }
  /** These harnesses may report no usage, which a budget of tokens or dollars then cannot count. */
  | { type: "unmetered"; harnesses: string[] }
  | { type: "rung"; task: TaskId; rung: Pick<RungResult, "kind" | "command" | "against"> }
  /** `seat` is a worker's number as a candidate, or a reviewer's place on its panel. */
  | { type: "agent"; task: TaskId; seat?: number; role: Role; event: AgentEvent };

/** What a program that embeds the engine provides. The CLI is one such program. */
export interface Host extends HarnessSource {
  /** Asks a person whether to seal. Without it, only an autonomous run can start. `asFile` gives the contract's text. */
  approve?(preview: SealPreview, signal: AbortSignal, asFile: () => Promise<string>): Promise<SealAnswer>;
  /** The same for a plan. */
  approvePlan?(preview: PlanPreview, signal: AbortSignal, asFile: () => Promise<string>): Promise<PlanAnswer>;
  /** Puts an agent's blocking note to a person, unless the run is autonomous. With no answer, the run stops as `blocked`. */
  ask?(note: Posted, signal: AbortSignal): Promise<string | undefined>;
  /** Asks a person to allow what the arbiter has not, unless the run is autonomous. With no yes, it stops as `needs-approval`. */
  approveAmendments?(preview: ApprovalPreview, signal: AbortSignal): Promise<boolean>;
  /** Asks a person before an author's commands first run, unless the run is autonomous or has a sandbox. */
  approveCommands?(preview: CommandsPreview, signal: AbortSignal): Promise<boolean>;
  /** A person answers from another process, through `respond`. So a Seal or a question waits even with no way to ask here. */
  isAttended?: boolean;
  /** The rungs that a contract's `custom` checks name. */
  rungs?: Readonly<Record<string, CustomRung>>;
  /** Connects to the queue that a run's `cluster` setting names. It may reject, with a message for the user. */
  dispatcher?: (cluster: NonNullable<Settings["cluster"]>) => Promise<Dispatcher>;
  onProgress?(progress: Progress): void;
  /** Interrupts the run, which stays resumable. */
  signal?: AbortSignal;
  /** The state folder. The default is `$TWOKEY_HOME`, or else the XDG state folder. */
  home?: string;
  /** How much goes into the run's `diagnostics.log`. The default is `info`. */
  logLevel?: LogLevel;
  /** The program and arguments that start twokey's CLI. With them, a playbook's bodies can call `twokey` and `converge`. */
  cli?: readonly string[];
  /** The engine gives this to runs that it starts side by side. Leave it out. */
  shared?: Shared;
}
