import { client } from "@agentclientprotocol/sdk";
import { type AgentEvent, addUsage, type Session, type TurnOutcome, type TurnRequest } from "@twokey/harness-kit";
import * as z from "zod";
import { type AgentCommand, startAgent } from "./agent-process.ts";
import { selectModel } from "./models.ts";
import { failureOfError, failureOfExit, resultOf } from "./outcome.ts";
import { answerPermission, argsFor, requireAsking } from "./permissions.ts";
import { type Greeting, greet, openSession } from "./session.ts";
import { Updates } from "./updates.ts";
import { costSince, tokensOf } from "./usage.ts";

const Ending = z.object({ stopReason: z.string(), usage: z.unknown().optional() });

/** For the agent to save its session. */
const GRACE_MS = 2000;

/** One call: starts the agent, prompts it once, and ends it. */
export async function takeTurn(
  { command, args }: AgentCommand,
  request: TurnRequest,
  emit: (event: AgentEvent) => void,
): Promise<TurnOutcome> {
  const updates = new Updates(emit);
  const running = startAgent({ command, args: argsFor(request.access, args) }, request, updates);
  const connection = client({ name: "twokey" })
    .onRequest("session/request_permission", ({ params: { toolCall, options } }) =>
      answerPermission(request.access, toolCall.kind ?? updates.kindOf(toolCall.toolCallId), options),
    )
    .connect(running.stream);
  const { agent } = connection;
  let greeting: Greeting | undefined;
  let session: Session | undefined;

  try {
    greeting = await greet(agent);
    const opened = await openSession(agent, greeting, request, updates);
    const { sessionId } = opened;
    if (opened.canContinue) session = sessionId === request.session?.id ? request.session : { id: sessionId };
    if (request.access === "read") await requireAsking(agent, opened);
    const model = await selectModel(agent, opened, request.model);
    if (model) emit({ type: "model", name: model });

    updates.follow(sessionId);
    const prompt = [{ type: "text" as const, text: request.prompt }];
    const ending = Ending.parse(await agent.request("session/prompt", { sessionId, prompt }));
    const usage = tokensOf(ending.usage);
    const { sessionCostUsd, reply } = updates;
    if (usage && sessionCostUsd !== undefined) {
      usage.costUsd = costSince(session?.total?.costUsd, sessionCostUsd);
      session &&= { ...session, total: { ...addUsage(session.total, usage), costUsd: sessionCostUsd } };
    }
    if (usage) emit({ type: "usage", usage });
    return { ...resultOf(ending.stopReason, reply, request.access), usage, session };
  } catch (error) {
    const hasLeft = error === connection.signal.reason;
    const failure = hasLeft ? failureOfExit(await running.end(0), !!greeting) : failureOfError(error, greeting);
    return { ...failure, session };
  } finally {
    updates.endMessage();
    connection.close();
    await running.end(session ? GRACE_MS : 0);
  }
}
