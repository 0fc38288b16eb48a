import type { AgentEvent } from "./harness.ts";

const MAX_EVENTS = 256;
const MAX_TEXT_LENGTH = 4000;

/** Hands events to one reader without ever making the agent wait. A reader that lags loses the oldest. */
export class EventQueue {
  readonly #events: AgentEvent[] = [];
  #latestUsage: AgentEvent | undefined;
  #latestModel: AgentEvent | undefined;
  #closed = false;
  #wake: (() => void) | undefined;

  push(event: AgentEvent): void {
    if (event.type === "usage") this.#latestUsage = event;
    if (event.type === "model") this.#latestModel = event;
    if (this.#events.length === MAX_EVENTS) {
      // Budgets are enforced from the latest usage and its model's price, so neither is ever the event to go.
      const oldest = this.#events.findIndex((held) => held !== this.#latestUsage && held !== this.#latestModel);
      this.#events.splice(oldest, 1);
    }
    this.#events.push(clipped(event));
    this.#wake?.();
  }

  close(): void {
    this.#closed = true;
    this.#wake?.();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<AgentEvent, void> {
    while (this.#events.length > 0 || !this.#closed) {
      const event = this.#events.shift();
      if (event) yield event;
      else await this.#nextChange();
    }
  }

  #nextChange(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }
}

function clipped(event: AgentEvent): AgentEvent {
  if (event.type === "message") return { ...event, text: clip(event.text) };
  if (event.type === "tool") return { ...event, name: clip(event.name), detail: clip(event.detail) };
  return event;
}

function clip(text: string): string {
  // Copied through a buffer, since a slice would keep the whole text alive.
  return text.length <= MAX_TEXT_LENGTH ? text : Buffer.from(`${text.slice(0, MAX_TEXT_LENGTH)}…`).toString();
}
