import { type Protocol, parseBaseUrl, requestUrl, speaksResponses, vendorAt } from "./base-url.ts";
import { keyIn, USUAL_KEY_NAMES } from "./key.ts";

export type Provider = "openai" | "anthropic" | "ollama";

export interface Endpoint {
  protocol: Protocol;
  /** Where requests are posted. */
  url: URL;
  model: string;
  /** The variable that holds the key, or would. */
  keyName: string;
  key?: string;
  /** Ollama has a small window by default, and cuts a longer prompt without a word. */
  isOllama?: true;
}

interface Choice {
  provider?: Provider;
  baseUrl?: string;
  apiKeyEnv?: string;
  model?: string;
}

const DEFAULT_URLS: Record<Provider, string> = {
  openai: "https://api.openai.com",
  anthropic: "https://api.anthropic.com",
  ollama: "http://127.0.0.1:11434",
};

/** Throws an error that names what is missing or wrong. */
export function endpointOf({ provider, baseUrl, apiKeyEnv, model }: Choice, env: NodeJS.ProcessEnv): Endpoint {
  if (!model?.trim()) throw new Error(`the ${provider ?? "api"} harness has no default model: name one with --model`);
  const base = parseBaseUrl(baseUrl ?? DEFAULT_URLS[provider ?? (/^claude/i.test(model) ? "anthropic" : "openai")]);
  const vendor = provider === "ollama" ? "openai" : (provider ?? vendorAt(base));
  const protocol = vendor === "openai" && speaksResponses(base) ? "responses" : vendor;
  const keyName = apiKeyEnv ?? USUAL_KEY_NAMES[vendor];
  // An ollama server has no business with the user's OpenAI key.
  const key = provider === "ollama" && apiKeyEnv === undefined ? undefined : keyIn(keyName, env);
  const needsKey = apiKeyEnv !== undefined || base.origin === DEFAULT_URLS[vendor];
  if (needsKey && !key) {
    throw new Error(`${keyName} is not set: put the key for ${base.host} in it, or name another with --api-key-env`);
  }
  const isOllama = provider === "ollama" || base.port === new URL(DEFAULT_URLS.ollama).port;
  return { protocol, url: requestUrl(base, protocol), model, keyName, key, ...(isOllama && { isOllama }) };
}
