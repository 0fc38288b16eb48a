import { addUsage, type Session, type Usage, usageSince } from "@twokey/harness-kit";
import type { AssistantEvent, ResultEvent } from "./events.ts";

const NOTHING: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const REMEMBERED_MESSAGES = 64;

/** The usage of one call: a lower bound while it runs, and exact once a result arrives. */
export class Meter {
  /** The session's total at its latest result. Undefined for a continued session that never gave one. */
  #total: Usage | undefined;
  #settled = NOTHING;
  #sinceResult = NOTHING;
  #recentIds: string[] = [];

  constructor(session: Session | undefined) {
    this.#total = session ? session.total : NOTHING;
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
    this.#total = sessionTotalOf(result);
    if (!usage) return undefined;
    this.#settled = addUsage(this.#settled, usage);
    this.#sinceResult = NOTHING;
    return this.#settled;
  }

  #usageOf(result: ResultEvent): Usage | undefined {
    const exact = sumOf(result.model_usage_since_last_result);
    if (exact) return exact;
    // Older versions give cost only as a total, which some carry over into a continued session and some begin again.
    const [before, total] = [this.#total, sessionTotalOf(result)];
    if (before === NOTHING) return total ?? (result.usage && { ...result.usage, costUsd: result.total_cost_usd });
    if (!before || !total) return result.usage;
    const isCarriedOver = promptTokens(total) >= promptTokens(before) + promptTokens(this.#sinceResult);
    return isCarriedOver ? usageSince(before, total) : total;
  }
}

export function sessionTotalOf(result: ResultEvent): Usage | undefined {
  return sumOf(result.modelUsage);
}

function sumOf(perModel: Record<string, Usage> = {}): Usage | undefined {
  return Object.values(perModel).reduce<Usage | undefined>(addUsage, undefined);
}

function promptTokens({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}
