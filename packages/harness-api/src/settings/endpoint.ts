import { type Protocol, parseBaseUrl, protocolAt, requestUrl } from "./base-url.ts";
import { keyIn, USUAL_KEY_NAMES } from "./key.ts";

export type Provider = Protocol | "ollama";

export interface Endpoint {
  protocol: Protocol;
  /** Where requests are posted. */
  url: URL;
  model: string;
  /** The variable that holds the key, or would. */
  keyName: string;
  key?: string;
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
  const protocol = provider === "ollama" ? "openai" : (provider ?? protocolAt(base));
  const keyName = apiKeyEnv ?? USUAL_KEY_NAMES[protocol];
  // An ollama server has no business with the user's OpenAI key.
  const key = provider === "ollama" && apiKeyEnv === undefined ? undefined : keyIn(keyName, env);
  const needsKey = apiKeyEnv !== undefined || base.origin === DEFAULT_URLS[protocol];
  if (needsKey && !key) {
    throw new Error(`${keyName} is not set: put the key for ${base.host} in it, or name another with --api-key-env`);
  }
  return { protocol, url: requestUrl(base, protocol), model, keyName, key };
}
