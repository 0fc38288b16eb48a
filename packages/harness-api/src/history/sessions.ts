import { randomUUID } from "node:crypto";
import type { History } from "./history.ts";

const MAX_SESSIONS = 64;

/** The conversations that can be continued. The one that has rested longest is forgotten first. */
export class Sessions {
  readonly #histories = new Map<string, History>();

  /** Takes a conversation out until `keep` puts it back, so that no two calls write to one. */
  take(id: string | undefined): { id: string; history?: History } {
    const history = id === undefined ? undefined : this.#histories.get(id);
    if (id === undefined || !history) return { id: randomUUID() };
    this.#histories.delete(id);
    return { id, history };
  }

  keep(id: string, history: History): void {
    this.#histories.set(id, history);
    for (const old of [...this.#histories.keys()].slice(0, -MAX_SESSIONS)) this.#histories.delete(old);
  }
}
