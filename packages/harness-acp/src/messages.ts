import type { AnyMessage } from "@agentclientprotocol/sdk";
import * as z from "zod";

const Envelope = z.looseObject({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string().optional(),
  params: z.unknown().optional(),
});

/** Sorts what an agent prints. The SDK writes to the console about anything it does not expect, so it gets none of that. */
export class MessageFilter {
  readonly #awaited = new Set<unknown>();

  noteSent(message: AnyMessage): void {
    if ("method" in message && "id" in message) this.#awaited.add(message.id);
  }

  /** Undefined for banners, log lines, other notifications and answers to nothing. */
  read(line: string): { forSdk: AnyMessage } | { update: unknown } | undefined {
    const message = Envelope.safeParse(parseObject(line)).data;
    if (!message) return undefined;
    const { id, method, params } = message;
    if (id === undefined || id === null) return method === "session/update" ? { update: params } : undefined;
    const isAnswer = "result" in message || "error" in message;
    return method || (isAnswer && this.#awaited.delete(id)) ? { forSdk: message as AnyMessage } : undefined;
  }
}

/** A terminal escape or an unfinished log line may come before the message. */
function parseObject(line: string): unknown {
  const start = line.indexOf("{");
  try {
    return start === -1 ? undefined : JSON.parse(line.slice(start));
  } catch {
    return undefined;
  }
}
