import { addUsage, type Decoder, failureOf, type Reading, type TurnResult, type Usage } from "@twokey/harness-kit";
import { type AssistantMessage, PiEvent } from "./events.ts";

const REMEDY = "Run `pi` and enter /login, or set your provider's API key.";
/** The inputs that best say what a tool call is about, in order of preference. */
const TOOL_SUBJECTS = ["command", "pattern", "path"];
const NO_SUCH_SESSION = /No session found matching|Session found in different project/;
const NO_LOGIN = /^(?:No API key found|No models available).*/m;

export function piDecoder(): Decoder {
  let usage: Usage | undefined;
  let model: string | undefined;
  let result: TurnResult | undefined;

  function* bill(request: Usage | undefined): Generator<Reading> {
    if (!request) return;
    usage = addUsage(usage, request);
    yield { type: "usage", usage };
  }

  function* hear(message: AssistantMessage): Generator<Reading> {
    const text = message.content.flatMap((block) => block?.text ?? []).join("\n");
    if (message.model && message.model !== model) yield { type: "model", name: message.model };
    if (text.trim()) yield { type: "message", text };
    model = message.model;
    result = resultOf(message, text);
  }

  function* read(json: unknown): Generator<Reading> {
    const event = PiEvent.safeParse(json).data;
    switch (event?.type) {
      case "session":
        yield { type: "session", id: event.id };
        return;
      case "turn_start":
        // pi goes on after an error that it retries, and after a reply that an extension follows up.
        result = undefined;
        return;
      case "message_end":
        if (event.message.role === "assistant") yield* hear(event.message);
        yield* bill(event.message.usage);
        return;
      case "tool_execution_start": {
        const subject = TOOL_SUBJECTS.map((key) => event.args?.[key]).find((value) => typeof value === "string");
        yield { type: "tool", name: event.toolName, detail: subject ?? "" };
        if (event.toolCallId) yield { type: "tool-started", id: event.toolCallId };
        return;
      }
      case "tool_execution_end":
        yield { type: "tool-ended", id: event.toolCallId };
        return;
      case "compaction_end":
        yield* bill(event.result.usage);
    }
  }

  // The last message decides. `agent_end` repeats the whole conversation, so it can be too long to be read.
  function* end({ code, stderr }: { code: number; stderr: string }): Generator<Reading> {
    const noLogin = code === 0 ? undefined : NO_LOGIN.exec(stderr)?.[0];
    if (result) yield { type: "result", result };
    else if (NO_SUCH_SESSION.test(stderr)) yield { type: "unknown-session" };
    else if (noLogin) yield { type: "result", result: { status: "unauthorized", detail: noLogin, remedy: REMEDY } };
  }

  return { read, end };
}

/** pi exits 0 whatever the model's API said. */
function resultOf({ stopReason, errorMessage }: AssistantMessage, text: string): TurnResult | undefined {
  if (stopReason === "toolUse") return undefined;
  if (stopReason === "stop") return { status: "completed", reply: text };
  if (stopReason === "error" && errorMessage) return failureOf({ message: errorMessage }, REMEDY);
  return { status: "crashed", detail: `pi's answer broke off (${errorMessage ?? stopReason})` };
}
