import { type AgentFailure, type Decoder, failureOf, type Reading, type TurnRequest } from "@twokey/harness-kit";
import { CodexEvent, type ToolItem } from "./events.ts";

const REMEDY = "Run `codex login`, or set CODEX_API_KEY or the variable that your model provider names.";
const NO_SUCH_THREAD = /no rollout found/i;
const OFFLINE = /waiting for network/;
const DOWN = /^Selected model is at capacity|currently experiencing high demand|waiting for network/;
/** About two minutes. Left alone, Codex waits for ever. */
const MOST_WAITS_FOR_NETWORK = 5;

export function codexDecoder({ model }: TurnRequest): Decoder {
  const running = new Set<string>();
  let reply = "";
  let waits = 0;

  function* read(json: unknown): Generator<Reading> {
    const event = CodexEvent.safeParse(json).data;
    waits = event?.type === "error" && OFFLINE.test(event.message) ? waits + 1 : 0;
    switch (event?.type) {
      case "thread.started":
        yield { type: "session", id: event.thread_id };
        // Codex never names its model, but it uses the one that it was given.
        if (model) yield { type: "model", name: model };
        return;
      case "item.started":
        if (event.item.type === "agent_message") return;
        running.add(event.item.id);
        yield { type: "tool-started", id: event.item.id };
        yield toolOf(event.item);
        return;
      case "item.completed":
        if (event.item.type === "agent_message") {
          reply = event.item.text;
          yield { type: "message", text: reply };
          return;
        }
        if (!running.delete(event.item.id)) yield toolOf(event.item);
        if (event.item.status === "declined") yield { ...toolOf(event.item), isDenied: true };
        yield { type: "tool-ended", id: event.item.id };
        return;
      case "error":
        if (waits >= MOST_WAITS_FOR_NETWORK) yield { type: "stop", failure: failure(event.message) };
        return;
      case "turn.completed":
        if (event.usage) yield { type: "session-usage", total: event.usage };
        yield { type: "result", result: { status: "completed", reply } };
        return;
      case "turn.failed":
        yield { type: "result", result: failure(event.error.message) };
    }
  }
  return {
    read,
    end: ({ code, stderr }) => (code !== 0 && isUnknownThread(stderr) ? [{ type: "unknown-session" }] : []),
  };
}

function isUnknownThread(stderr: string): boolean {
  return stderr.split("\n").some((line) => line.startsWith("Error:") && NO_SUCH_THREAD.test(line));
}

function toolOf(item: ToolItem): Extract<Reading, { type: "tool" }> {
  switch (item.type) {
    case "command_execution":
      return { type: "tool", name: "shell", detail: item.command };
    case "file_change":
      return { type: "tool", name: "edit", detail: item.changes.map(({ path }) => path).join(" ") };
    case "mcp_tool_call":
      return { type: "tool", name: item.server, detail: item.tool };
    case "web_search":
      return { type: "tool", name: "search", detail: item.query };
  }
}

/** Codex puts some errors in its own words, which drop the status. */
function failure(message: string): AgentFailure {
  if (message.startsWith("Missing environment variable")) return failureOf({ message, status: 401 }, REMEDY);
  if (DOWN.test(message)) return { status: "limited", detail: message, isOutage: true };
  // An account without credit, which no wait mends.
  if (message.startsWith("Quota exceeded")) return { status: "crashed", detail: message };
  return failureOf({ message }, REMEDY);
}
