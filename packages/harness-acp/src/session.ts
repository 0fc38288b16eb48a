import { setTimeout as sleep } from "node:timers/promises";
import { type ClientContext, PROTOCOL_VERSION, RequestError } from "@agentclientprotocol/sdk";
import type { TurnRequest } from "@twokey/harness-kit";
import * as z from "zod";
import { ModelSettings } from "./models.ts";
import type { Updates } from "./updates.ts";

const Greeting = z.object({
  protocolVersion: z.number(),
  agentCapabilities: z
    .object({
      loadSession: z.boolean().nullish(),
      sessionCapabilities: z.object({ resume: z.unknown().optional() }).nullish(),
    })
    .nullish()
    .catch(undefined),
  authMethods: z.array(z.object({ name: z.string(), description: z.string().nullish() })).catch([]),
});
export type Greeting = z.infer<typeof Greeting>;

const Modes = z.object({ currentModeId: z.string(), availableModes: z.array(z.object({ id: z.string() })) });
const SessionSettings = ModelSettings.extend({ modes: Modes.optional().catch(undefined) });

export type OpenSession = z.infer<typeof SessionSettings> & { sessionId: string; canContinue: boolean };

// Long enough for npx to fetch an agent.
const GREETING_SECONDS = 120;
const REPLAY_PAUSE_MS = 100;
const MAX_REPLAY_PAUSES = 50;

/** Throws if what answers is not an agent that we can talk to. */
export async function greet(agent: ClientContext): Promise<Greeting> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), GREETING_SECONDS * 1000);
  });
  // With no file or terminal capability on offer, an agent uses its own tools and asks before it does.
  const clientCapabilities = { fs: { readTextFile: false, writeTextFile: false }, terminal: false };
  const asked = agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities });
  const answer = await Promise.race([asked, silence]).finally(() => clearTimeout(timer));
  if (answer === undefined) throw new Error(`the agent did not answer within ${GREETING_SECONDS} s`);
  const greeting = Greeting.parse(answer);
  if (greeting.protocolVersion === PROTOCOL_VERSION) return greeting;
  throw new Error(`the agent speaks version ${greeting.protocolVersion} of the protocol, and not ${PROTOCOL_VERSION}`);
}

/** Continues the request's session if the agent can, and starts a new one otherwise. */
export async function openSession(
  agent: ClientContext,
  { agentCapabilities: can }: Greeting,
  { cwd, session }: TurnRequest,
  updates: Updates,
): Promise<OpenSession> {
  const ways = [can?.sessionCapabilities?.resume && "session/resume", can?.loadSession && "session/load"];
  const methods = ways.filter((way) => typeof way === "string");
  const place = { cwd, mcpServers: [] };
  for (const method of methods) {
    if (!session) break;
    try {
      const settings = await agent.request(method, { ...place, sessionId: session.id });
      await replayToEnd(updates);
      return { ...SessionSettings.parse(settings ?? {}), sessionId: session.id, canContinue: true };
    } catch (error) {
      // Agents have no common error for an unknown session. Any other cause will refuse the new one too.
      if (!(error instanceof RequestError)) throw error;
    }
  }
  const opened = SessionSettings.extend({ sessionId: z.string().min(1) }).parse(
    await agent.request("session/new", place),
  );
  return { ...opened, canContinue: methods.length > 0 };
}

/** Some agents answer a load before they have replayed the whole history. */
async function replayToEnd(updates: Updates): Promise<void> {
  for (let pauses = 0, seen = -1; seen !== updates.count && pauses < MAX_REPLAY_PAUSES; pauses++) {
    seen = updates.count;
    await sleep(REPLAY_PAUSE_MS);
  }
}
