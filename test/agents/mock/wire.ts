/** What the model says: text, a tool call, or both. A string `input` is a freeform call, which only Responses has. */
export type Answer = { text: string; tool?: undefined } | { text?: string; tool: string; input: object | string };

/** One model API. */
export interface Wire {
  name: "anthropic" | "chat" | "responses" | "gemini";
  path: RegExp;
  toolNames(body): string[];
  /** The frames of a streamed answer. */
  frames(answer: Answer, call: { id: string; model: string }): string[];
  error(status: number, message: string): object;
}

/** What the mock bills for every request. Only Anthropic bills cache writes, and `reasoning` is part of `output`. */
export const BILL = { input: 100, output: 10, reasoning: 3, cacheRead: 40, cacheWrite: 20 };

/** All the tokens of one request. */
export const TOKENS = { anthropic: 170, chat: 150, responses: 150, gemini: 150 };

export const dataFrame = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
export const namedFrame = (type: string, data: object = {}) => `event: ${type}\n${dataFrame({ type, ...data })}`;

/** Text in two parts, so that a client which does not join deltas is caught. */
export function pieces(text: string): string[] {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}
