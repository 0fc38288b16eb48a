import { Usage } from "@twokey/core";
import { type AgentFailure, Session } from "@twokey/core/internal";
import type { AgentEvent } from "../harness.ts";
import { usageSince } from "../usage.ts";
import type { Reading, TurnResult } from "./codec.ts";

const MOST_RUNNING_TOOLS = 1000;

/** What a CLI has said so far in one call. */
export class Hearing {
  /** These two go with every outcome, so that a turn cut short is still billed and can be continued. */
  usage?: Usage;
  session?: Session;
  result?: TurnResult;
  stoppedFor?: AgentFailure;
  isSessionUnknown = false;
  retrying?: AgentFailure;
  readonly runningTools = new Set<string>();
  readonly #resumed: Session | undefined;
  readonly #emit: (event: AgentEvent) => void;

  constructor(resumed: Session | undefined, emit: (event: AgentEvent) => void) {
    this.#resumed = resumed;
    this.#emit = emit;
  }

  take(decode: () => Iterable<Reading> | undefined): void {
    try {
      for (const reading of decode() ?? []) this.#hear(reading);
    } catch {
      // An event of a shape that the decoder did not expect is passed over, like one that is garbled.
    }
  }

  #hear(reading: Reading): void {
    switch (reading.type) {
      case "session":
        if (reading.id !== this.session?.id)
          this.session = Session.parse({ id: reading.id, total: this.#earlier(reading.id) });
        break;
      case "session-usage": {
        const total = Usage.parse(reading.total);
        this.#hear({ type: "usage", usage: usageSince(this.#earlier(this.session?.id), total) });
        this.#hear({ type: "session-total", total });
        break;
      }
      case "session-total":
        this.session &&= { ...this.session, total: Usage.parse(reading.total) };
        break;
      case "usage":
        this.usage = Usage.parse(reading.usage);
        this.#emit(reading);
        break;
      case "result":
        this.result = reading.result;
        break;
      case "tool-started":
        if (this.runningTools.size < MOST_RUNNING_TOOLS) this.runningTools.add(reading.id);
        break;
      case "tool-ended":
        this.runningTools.delete(reading.id);
        break;
      case "retrying":
        this.retrying = reading.failure;
        break;
      case "stop":
        this.stoppedFor ??= reading.failure;
        break;
      case "unknown-session":
        this.isSessionUnknown = true;
        break;
      default:
        this.#emit(reading);
    }
  }

  /** Some CLIs silently start a new session in place of one that they do not know. */
  #earlier(id: string | undefined): Usage | undefined {
    return (id ?? this.#resumed?.id) === this.#resumed?.id ? this.#resumed?.total : undefined;
  }
}
