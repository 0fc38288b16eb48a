import { type Harness, type HarnessOptions, streamTurn } from "@twokey/harness-kit";
import { Sessions } from "./history/sessions.ts";
import { readArgs } from "./settings/args.ts";
import { endpointOf, type Provider } from "./settings/endpoint.ts";
import { takeTurn } from "./turn.ts";

export interface ApiOptions extends HarnessOptions {
  /** Fixes the protocol and gives the default URL. Without it, the base URL or the model tells. */
  provider?: Provider;
}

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
    run: (request) =>
      streamTurn(request.signal, async (emit, signal) => {
        const settings = settingsFor(request.model, { ...process.env, ...request.env });
        return takeTurn({ ...request, signal }, settings, sessions, emit);
      }),
  };
}
