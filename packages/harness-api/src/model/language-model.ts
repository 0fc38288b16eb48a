import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type LanguageModel, type LanguageModelMiddleware, wrapLanguageModel } from "ai";
import type { Endpoint } from "../settings/endpoint.ts";

/** The SDK prints warnings to the console, and its only switch for that is a global, which is not ours to set. */
const withoutWarnings: LanguageModelMiddleware = {
  specificationVersion: "v3",
  async wrapStream({ doStream }) {
    const result = await doStream();
    const quiet = new TransformStream({
      transform: (part, controller) =>
        controller.enqueue(part.type === "stream-start" ? { ...part, warnings: [] } : part),
    });
    return { ...result, stream: result.stream.pipeThrough(quiet) };
  },
};

const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };

/** Anthropic caches only up to a mark, and demands a limit on output. */
const forAnthropic: LanguageModelMiddleware = {
  specificationVersion: "v3",
  async transformParams({ params, model }) {
    const last = params.prompt.length - 1;
    // The mark before the latest answer is where the previous request wrote the cache.
    const previous = params.prompt.findLastIndex(({ role }) => role === "assistant") - 1;
    const prompt = params.prompt.map((message, index) =>
      [0, previous, last].includes(index) ? { ...message, providerOptions: CACHED } : message,
    );
    return { ...params, prompt, maxOutputTokens: /claude/i.test(model.modelId) ? 32_000 : 8192 };
  },
};

/** The user's code is not left with OpenAI, so the model's reasoning travels with each request, encrypted. */
const unstored: LanguageModelMiddleware = {
  specificationVersion: "v3",
  transformParams: async ({ params }) => ({ ...params, providerOptions: { openai: { store: false } } }),
};

export function languageModel({ protocol, url, model, key }: Endpoint, send: typeof fetch): LanguageModel {
  const connection = { baseURL: url.origin, fetch: send };
  if (protocol === "anthropic") {
    // An empty key keeps the SDK from looking for one in the environment.
    const provider = createAnthropic({ ...connection, apiKey: key ?? "" });
    return wrapLanguageModel({ model: provider(model), middleware: [withoutWarnings, forAnthropic] });
  }
  if (protocol === "responses") {
    const provider = createOpenAI({ ...connection, apiKey: key ?? "" });
    return wrapLanguageModel({ model: provider.responses(model), middleware: [withoutWarnings, unstored] });
  }
  // Gemini's thought signatures are sent back only when they were filed under this name.
  const provider = createOpenAICompatible({ ...connection, name: "google", apiKey: key, includeUsage: true });
  return wrapLanguageModel({ model: provider(model), middleware: withoutWarnings });
}
