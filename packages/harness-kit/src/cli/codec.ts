import type { AgentFailure } from "@twokey/core";
import type { AgentEvent, TurnRequest } from "../harness.ts";

/** All that is particular to one agent CLI. The prompt always goes on stdin. */
export interface Codec {
  /** What messages call the agent. */
  name: string;
  command: string;
  args(request: TurnRequest): readonly string[];
  /** Variables that the CLI must not inherit, such as those that an outer copy of it exports. */
  dropEnv?: readonly string[];
  /** Makes the decoder for one call to a CLI that prints JSON Lines. Without one, stdout is the reply. */
  decoder?(request: TurnRequest): Decoder;
}

/** Reads one JSON object from stdout. It may keep state from one to the next. */
export type Decoder = (json: unknown) => Iterable<Reading>;

export type TurnResult = { status: "completed"; reply: string } | AgentFailure;

/** What a line of output means. Of `usage`, `session` and `result`, the last one counts. */
export type Reading =
  | AgentEvent
  | { type: "session"; id: string }
  /** The CLI's own account of how the turn ended. Without one, a turn is never a success. */
  | { type: "result"; result: TurnResult }
  /** Nothing good can follow: end the CLI now. */
  | { type: "stop"; failure: AgentFailure }
  /** The CLI does not know the session that it was asked to continue: call it again without. */
  | { type: "unknown-session" };
