import type { ModelMessage, ToolResultPart } from "ai";

/** A prompt, or an answer with the results of its tool calls. It is kept or dropped whole, so that pairs stay valid. */
type Exchange = ModelMessage[];

/** Code takes three to four bytes a token, so this errs on the safe side. */
const BYTES_PER_TOKEN = 3;
/** The rest of the window is for the system prompt, the tools and the answer. */
const USABLE = 0.75;
/** Each trim voids the provider's cache, so it makes room for many steps. */
const AFTER_TRIM = 0.6;
const SHORTEST_CUT = 200;

/** The bytes that a conversation may take up in a window of so many tokens. */
export function roomIn(contextWindow: number): number {
  return Math.floor(contextWindow * USABLE * BYTES_PER_TOKEN);
}

/** A conversation that keeps itself within a context window. */
export class History {
  #exchanges: Exchange[] = [];
  #task: Exchange | undefined;
  #roomBytes: number;

  constructor(contextWindow: number) {
    this.#roomBytes = roomIn(contextWindow);
  }

  get messages(): ModelMessage[] {
    return this.#exchanges.flat();
  }

  /** Adds the prompt of a call, which no trim touches. It replaces one that was never answered. */
  begin(prompt: string): void {
    if (this.#task === this.#exchanges.at(-1)) this.#exchanges.pop();
    this.#task = [{ role: "user", content: prompt }];
    this.#exchanges.push(this.#task);
  }

  add(...exchange: Exchange): void {
    if (exchange.length > 0) this.#exchanges.push(exchange);
  }

  fit(): void {
    if (bytesOf(this.#exchanges) > this.#roomBytes) this.#trimTo(this.#roomBytes * AFTER_TRIM);
  }

  /** For when the server says that the conversation is too long after all. False if nothing more can go. */
  shrink(): boolean {
    const before = bytesOf(this.#exchanges);
    this.#trimTo(before / 2);
    if (bytesOf(this.#exchanges) >= before) return false;
    this.#roomBytes = Math.min(this.#roomBytes, before * USABLE);
    return true;
  }

  /** Gives up what is needed least first: old results, then old exchanges, then the middle of the latest results. */
  #trimTo(goal: number): void {
    const [first, latest] = [this.#exchanges[0], this.#exchanges.at(-1) ?? []];
    const old = this.#exchanges.filter((exchange) => exchange !== this.#task && exchange !== latest);
    let excess = bytesOf(this.#exchanges) - goal;
    for (const result of resultsIn(old)) if (excess > 0) excess -= cut(result, 0);

    const dropped = new Set<Exchange>();
    const prompts = old.filter((exchange) => exchange === first);
    for (const exchange of [...old.filter((exchange) => exchange !== first), ...prompts]) {
      if (excess <= 0) break;
      dropped.add(exchange);
      excess -= bytesOf(exchange);
    }
    this.#exchanges = this.#exchanges.filter((exchange) => !dropped.has(exchange));

    // Short of the goal is good enough for what the model has not read yet, as long as it fits.
    const results = resultsIn([latest]);
    const spare = Math.min(this.#roomBytes, goal / AFTER_TRIM) - (bytesOf(this.#exchanges) - bytesOf(results));
    const share = Math.max(SHORTEST_CUT, (spare * AFTER_TRIM) / results.length);
    if (bytesOf(results) > spare) for (const result of results) cut(result, share);
  }
}

function resultsIn(exchanges: Exchange[]): ToolResultPart[] {
  const parts = exchanges.flat().flatMap((message) => (message.role === "tool" ? message.content : []));
  return parts.filter((part) => part.type === "tool-result");
}

/** Cuts the middle out of a result, leaving about `keptBytes`, and returns the bytes saved. */
function cut({ output }: ToolResultPart, keptBytes: number): number {
  if (output.type !== "text" && output.type !== "error-text") return 0;
  const { value } = output;
  const before = bytesOf(value);
  if (before <= keptBytes + SHORTEST_CUT) return 0;
  const end = Math.floor((value.length * keptBytes) / before / 2);
  const notice = "[Cut to save context. Call the tool again, for a smaller part, if you need it.]";
  const kept = `${value.slice(0, end)}\n${notice}\n${value.slice(value.length - end)}`;
  // Copied through a buffer, which frees the whole text and mends a character that was split.
  output.value = Buffer.from(kept.trim()).toString();
  return before - bytesOf(output.value);
}

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
