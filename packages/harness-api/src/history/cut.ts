import type { ModelMessage } from "ai";

/** No server has a smaller window, so a count below it that never falls is not one that was cut. */
const SMALLEST_WINDOW = 1000;

/** Tells from a server's own count of a prompt's tokens that it has dropped some without a word. */
export class CutWatch {
  #latest = { words: 0, tokens: 0 };

  isCut(messages: readonly ModelMessage[], tokens: number): boolean {
    // A tokenizer never joins two words, and most text takes two tokens for each.
    const words =
      messages
        .flatMap(textsOf)
        .join(" ")
        .match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
    const hasFallen = words > this.#latest.words && tokens < this.#latest.tokens;
    this.#latest = { words, tokens };
    return tokens < 0.8 * words && (tokens >= SMALLEST_WINDOW || hasFallen);
  }
}

/** A model's own earlier words are left out, since a server may drop its reasoning on purpose. */
function textsOf({ role, content }: ModelMessage): string[] {
  if (role === "tool")
    return content.flatMap((part) =>
      part.type === "tool-result" && part.output.type === "text" ? part.output.value : [],
    );
  return role === "user" && typeof content === "string" ? [content] : [];
}
