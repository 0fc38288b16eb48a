import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";

/** How much a model can read at once. */
export interface Window {
  tokens: number;
  /** False for a guess, which is no reason to refuse a prompt. */
  isKnown: boolean;
}

const USUAL_TOKENS = 128_000;
const OLLAMAS_SMALLEST = 4096;
/** Loading a large model from disk can take this long. */
const LOAD_MS = 5 * 60_000;

const Loaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int().optional() })) });

/** Ollama's own word counts over a larger window that was `given`, since nothing in a request can raise it. */
export async function windowOf(endpoint: Endpoint, given: number | undefined, signal: AbortSignal): Promise<Window> {
  if (!endpoint.isOllama) return { tokens: given ?? USUAL_TOKENS, isKnown: given !== undefined };
  const own = await askOllama(endpoint, signal).catch(() => undefined);
  return { tokens: Math.min(given ?? own ?? OLLAMAS_SMALLEST, own ?? Infinity), isKnown: true };
}

/** It tells the window only of a model that is loaded, and loads one that is sent no prompt. */
async function askOllama({ url, model, key }: Endpoint, signal: AbortSignal): Promise<number | undefined> {
  const call = async (route: string, body?: object) => {
    const response = await fetch(new URL(`../../api/${route}`, url), {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      headers: key ? { authorization: `Bearer ${key}` } : {},
      redirect: "error",
      signal: AbortSignal.any([signal, AbortSignal.timeout(LOAD_MS)]),
    });
    return response.json();
  };
  const find = async () =>
    Loaded.parse(await call("ps")).models.find(({ name }) => [model, `${model}:latest`].includes(name));
  const loaded = (await find()) ?? (await call("generate", { model, stream: false }).then(find));
  return loaded?.context_length;
}
