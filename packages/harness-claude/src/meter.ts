import { addUsage, type Usage } from "@twokey/harness-kit";
import type { AssistantEvent, ResultEvent } from "./events.ts";

const NOTHING: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const REMEMBERED_MESSAGES = 64;

/** The usage of one call: a lower bound while it runs, and exact once a result arrives. */
export class Meter {
  readonly #resumed: boolean;
  #settled = NOTHING;
  #sinceResult = NOTHING;
  #recentIds: string[] = [];

  constructor(resumed: boolean) {
    this.#resumed = resumed;
  }

  /** The new total, if the message adds to it. Its output count is from the start of its stream, so it is low. */
  addMessage({ id, usage }: AssistantEvent["message"]): Usage | undefined {
    // Each block of a message is an event of its own, and repeats the message's usage.
    if (!usage || (id && this.#recentIds.includes(id))) return undefined;
    if (id) this.#recentIds = [id, ...this.#recentIds].slice(0, REMEMBERED_MESSAGES);
    this.#sinceResult = addUsage(this.#sinceResult, usage);
    return addUsage(this.#settled, this.#sinceResult);
  }

  /** The new total, with the result's figures in place of the messages before it. */
  addResult(result: ResultEvent): Usage | undefined {
    const usage = this.#usageOf(result);
    if (!usage) return undefined;
    this.#settled = addUsage(this.#settled, usage);
    this.#sinceResult = NOTHING;
    return this.#settled;
  }

  #usageOf(result: ResultEvent): Usage | undefined {
    const perModel: Usage[] = Object.values(result.model_usage_since_last_result ?? {});
    if (perModel.length > 0) return perModel.reduce(addUsage);
    // `total_cost_usd` covers the whole session, so it is this call's cost only for a session's first result.
    const isFirst = !this.#resumed && this.#settled === NOTHING;
    return result.usage && { ...result.usage, costUsd: isFirst ? result.total_cost_usd : undefined };
  }
}
