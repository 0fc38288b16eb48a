import { type Harness, type HarnessOptions, streamTurn } from "@twokey/harness-kit";
import { roomIn } from "./history/history.ts";
import { Sessions } from "./history/sessions.ts";
import { readArgs } from "./settings/args.ts";
import { requestUrl } from "./settings/base-url.ts";
import type { Endpoint } from "./settings/endpoint.ts";
import { endpointOf, type Provider } from "./settings/endpoint.ts";
import { windowOf } from "./settings/window.ts";
import { takeTurn } from "./turn.ts";

export interface ApiOptions extends HarnessOptions {
  /** Fixes the protocol and gives the default URL. Without it, the base URL or the model tells. */
  provider?: Provider;
}

/** The rest is for the files that a reviewer reads. */
const PROMPT_SHARE = 0.8;
/** What a gateway in front of OpenAI passes on, for a model that takes no tools in Chat Completions. */
const USE_RESPONSES = /^HTTP 4\d\d .*\b(?:use|only supported in) \/?v1\/responses/is;

/** A coding agent that talks straight to an OpenAI-compatible or Anthropic endpoint. */
export function apiHarness(options: ApiOptions = {}): Harness {
  const sessions = new Sessions();
  const settingsFor = (model: string | undefined, env: NodeJS.ProcessEnv) => ({
    ...readArgs(options.args ?? []),
    endpoint: endpointOf({ ...options, model }, env),
  });
  return {
    name: options.provider ?? "api",
    reports: "tokens",
    confinement: {},
    async diagnose({ model }) {
      try {
        settingsFor(model, process.env);
        return undefined;
      } catch (error) {
        return (error as Error).message;
      }
    },
    async promptBytes({ model, signal }) {
      const { endpoint, contextWindow } = settingsFor(model, process.env);
      return Math.floor(PROMPT_SHARE * roomIn((await windowOf(endpoint, contextWindow, signal)).tokens));
    },
    run: (request) =>
      streamTurn(request.signal, async (emit, signal) => {
        const { endpoint, maxSteps, contextWindow } = settingsFor(request.model, { ...process.env, ...request.env });
        const window = await windowOf(endpoint, contextWindow, signal);
        const turnAt = (at: Endpoint) =>
          takeTurn({ ...request, signal }, { endpoint: at, maxSteps, window }, sessions, emit);
        const outcome = await turnAt(endpoint);
        const isSentOn =
          endpoint.protocol === "openai" && outcome.status === "crashed" && USE_RESPONSES.test(outcome.detail);
        return isSentOn
          ? turnAt({ ...endpoint, protocol: "responses", url: requestUrl(endpoint.url, "responses") })
          : outcome;
      }),
  };
}
