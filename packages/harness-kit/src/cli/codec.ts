import type { Usage } from "@twokey/core";
import type { AgentFailure } from "@twokey/core/internal";
import type { AgentEvent, TurnRequest } from "../harness.ts";

/** How to call one agent CLI and read its output. The prompt always goes on stdin. */
export interface Codec {
  /** What messages call the agent. */
  name: string;
  command: string;
  /** `extra` holds the user's own arguments, to go wherever the CLI takes flags. */
  args(request: TurnRequest, extra: readonly string[]): readonly string[];
  /** Variables to set for one call. */
  env?(request: TurnRequest): Readonly<Record<string, string>>;
  /** Variables that the CLI must not inherit, such as those that an outer copy of it exports. */
  dropEnv?: readonly string[];
  /** Makes the decoder for one call to a CLI that prints JSON Lines. Without one, stdout is the reply. */
  decoder?(request: TurnRequest): Decoder;
}

/** Reads one call's output. It may keep state, and a line on which it throws is skipped. */
export interface Decoder {
  /** Reads one JSON object from stdout. */
  read(json: unknown): Iterable<Reading>;
  /** Reads one line from stderr. */
  readLog?(line: string): Iterable<Reading>;
  /** Called when the CLI exits by itself, for what it says only on stderr or by falling silent. */
  end?(exit: { code: number; stderr: string }): Iterable<Reading>;
}

export type TurnResult = { status: "completed"; reply: string } | AgentFailure;

/** What a line of output means. Of `usage`, `session` and `result`, the last one counts. */
export type Reading =
  | AgentEvent
  | { type: "session"; id: string }
  /** The usage of the whole session, from which that of the earlier calls is taken away. */
  | { type: "session-usage"; total: Usage }
  /** The same total, only to be kept with the session, from a decoder that works out the call's usage itself. */
  | { type: "session-total"; total: Usage }
  /** The CLI's own account of how the turn ended. Without one, a turn is never a success. */
  | { type: "result"; result: TurnResult }
  /** Between these two for one `id`, the agent waits for a tool, and its silence is no hang. */
  | { type: "tool-started" | "tool-ended"; id: string }
  /** The CLI will try a failed request again. If it stays silent for long, the turn ends in this failure. */
  | { type: "retrying"; failure: AgentFailure }
  /** Nothing good can follow: end the CLI now. */
  | { type: "stop"; failure: AgentFailure }
  /** The CLI does not know the session that it was asked to continue: call it again without. */
  | { type: "unknown-session" };
