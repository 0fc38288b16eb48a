import { type AgentEvent, appendText } from "@twokey/harness-kit";
import * as z from "zod";

const Update = z.discriminatedUnion("sessionUpdate", [
  z.object({
    sessionUpdate: z.literal("agent_message_chunk"),
    messageId: z.string().nullish(),
    content: z.object({ type: z.literal("text"), text: z.string() }),
  }),
  z.object({
    sessionUpdate: z.enum(["tool_call", "tool_call_update"]),
    toolCallId: z.string(),
    title: z.string().nullish(),
    kind: z.string().nullish(),
    status: z.string().nullish(),
  }),
  z.object({
    sessionUpdate: z.literal("usage_update"),
    cost: z.object({ amount: z.number().nonnegative(), currency: z.literal("USD") }),
  }),
]);
const Notification = z.object({ sessionId: z.string(), update: Update });

const MAX_CALLS_REMEMBERED = 1000;

/** Follows what an agent says in answer to one prompt. */
export class Updates {
  /** How many have arrived, replayed history included. */
  count = 0;
  /** The last message. */
  reply = "";
  /** What the whole session has cost, if the agent says. */
  sessionCostUsd?: number;
  readonly #emit: (event: AgentEvent) => void;
  readonly #kinds = new Map<string, string>();
  readonly #running = new Set<string>();
  #sessionId: string | undefined;
  #messageId: string | undefined;
  #isMessageOpen = false;

  constructor(emit: (event: AgentEvent) => void) {
    this.#emit = emit;
  }

  /** Until this is called, whatever arrives is history. */
  follow(sessionId: string): void {
    this.#sessionId = sessionId;
  }

  get isToolRunning(): boolean {
    return this.#running.size > 0;
  }

  kindOf(toolCallId: string): string | undefined {
    return this.#kinds.get(toolCallId);
  }

  take(params: unknown): void {
    this.count++;
    const { sessionId, update } = Notification.safeParse(params).data ?? {};
    if (!update || sessionId !== this.#sessionId) return;
    if (update.sessionUpdate === "agent_message_chunk") {
      this.#append(update.content.text, update.messageId ?? undefined);
    } else if (update.sessionUpdate === "usage_update") {
      this.sessionCostUsd = update.cost.amount;
    } else {
      if (this.#kinds.size === MAX_CALLS_REMEMBERED) this.#kinds.clear();
      if (update.kind) this.#kinds.set(update.toolCallId, update.kind);
      if (update.status === "completed" || update.status === "failed") this.#running.delete(update.toolCallId);
      else if (update.sessionUpdate === "tool_call" && this.#running.size < MAX_CALLS_REMEMBERED)
        this.#running.add(update.toolCallId);
      if (update.sessionUpdate !== "tool_call") return;
      this.endMessage();
      this.#emit({ type: "tool", name: update.kind ?? "tool", detail: update.title ?? "" });
    }
  }

  endMessage(): void {
    if (this.#isMessageOpen) this.#emit({ type: "message", text: this.reply });
    this.#isMessageOpen = false;
  }

  #append(text: string, messageId: string | undefined): void {
    if (messageId && this.#messageId && messageId !== this.#messageId) this.endMessage();
    this.#messageId = messageId ?? this.#messageId;
    if (!this.#isMessageOpen && text.trim() === "") return;
    this.reply = appendText(this.#isMessageOpen ? this.reply : "", text);
    this.#isMessageOpen = true;
  }
}
