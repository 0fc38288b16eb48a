import { type Decoder, failureOf, type Reading } from "@twokey/harness-kit";
import { DroidEvent } from "./events.ts";

const REMEDY =
  "Run `droid` and enter /login, or set FACTORY_API_KEY. A custom model's key is in ~/.factory/settings.json.";
/** The parameters that best say what a tool call is about, in order of preference. */
const TOOL_SUBJECTS = ["command", "file_path", "pattern", "directory_path", "url", "query", "description"];
/** It follows the error that says why. */
const LAST_WORD = "Exec failed";
const DENIED = /^Error: (?:Tool \S+ is not permitted|Exec ended early: insufficient permission)/;

export function droidDecoder(): Decoder {
  const answers = new Set<string | undefined>();
  const running = new Map<string, Extract<Reading, { type: "tool" }>>();
  let hasSpoken = false;
  let hasFailed = false;

  function* read(json: unknown): Generator<Reading> {
    hasSpoken = true;
    const event = DroidEvent.safeParse(json).data;
    switch (event?.type) {
      case "system":
        yield { type: "session", id: event.session_id };
        if (event.model) yield { type: "model", name: event.model };
        return;
      case "message":
        answers.add(event.id);
        yield { type: "message", text: event.text };
        return;
      case "tool_call": {
        answers.add(event.messageId);
        const call = { type: "tool", name: event.toolName, detail: subjectOf(event.parameters) } as const;
        yield call;
        if (!event.id) return;
        running.set(event.id, call);
        yield { type: "tool-started", id: event.id };
        return;
      }
      case "tool_result": {
        const call = running.get(event.id);
        running.delete(event.id);
        if (call && DENIED.test(event.error?.message ?? "")) yield { ...call, isDenied: true };
        yield { type: "tool-ended", id: event.id };
        return;
      }
      case "completion":
        if (event.usage) {
          // Droid begins a session that it has lost again, under the same id. Its whole total is then this call's.
          const isNew = event.numTurns === answers.size;
          yield { type: isNew ? "session-total" : "session-usage", total: event.usage };
          if (isNew) yield { type: "usage", usage: event.usage };
        }
        yield { type: "result", result: { status: "completed", reply: event.finalText } };
        return;
      case "error":
        if (hasFailed && event.message === LAST_WORD) return;
        hasFailed = true;
        yield { type: "result", result: failureOf({ message: event.message }, REMEDY) };
    }
  }
  return {
    read,
    // To continue a session, droid asks Factory's API for it, and exits in silence if that cannot be reached.
    end: ({ code, stderr }) => (code !== 0 && !hasSpoken && stderr.trim() === "" ? [{ type: "unknown-session" }] : []),
  };
}

function subjectOf(parameters: Record<string, unknown>): string {
  return TOOL_SUBJECTS.map((key) => parameters[key]).find((value) => typeof value === "string") ?? "";
}
