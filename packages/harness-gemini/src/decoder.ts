import { appendText, type Decoder, type Reading } from "@twokey/harness-kit";
import { GeminiEvent, type Stats } from "./events.ts";
import { type Exit, failureOfError, failureOfStart, isUnknownSession } from "./failures.ts";

/** The inputs that best say what a tool call is about, in order of preference. */
const TOOL_SUBJECTS = ["command", "file_path", "pattern", "dir_path", "query"];
const DENIALS = ["policy_violation", "path_not_in_workspace"];

export function geminiDecoder(): Decoder {
  const running = new Map<string, Extract<Reading, { type: "tool" }>>();
  let text = "";
  let error: string | undefined;

  function* said(): Generator<Reading> {
    if (text.trim()) yield { type: "message", text };
    text = "";
  }

  function* read(json: unknown): Generator<Reading> {
    const event = GeminiEvent.safeParse(json).data;
    switch (event?.type) {
      case "init":
        yield { type: "session", id: event.session_id };
        if (event.model && !event.model.startsWith("auto")) yield { type: "model", name: event.model };
        return;
      case "message":
        text = appendText(text, event.content);
        return;
      case "tool_use": {
        yield* said();
        const subject = TOOL_SUBJECTS.map((key) => event.parameters?.[key]).find((value) => typeof value === "string");
        const call = { type: "tool", name: event.tool_name, detail: subject ?? "" } as const;
        yield call;
        if (!event.tool_id) return;
        running.set(event.tool_id, call);
        yield { type: "tool-started", id: event.tool_id };
        return;
      }
      case "tool_result": {
        const call = running.get(event.tool_id);
        running.delete(event.tool_id);
        if (call && DENIALS.includes(event.error?.type ?? "")) yield { ...call, isDenied: true };
        yield { type: "tool-ended", id: event.tool_id };
        return;
      }
      case "error":
        // A result that says `success` can follow, as it does when the turns run out.
        if (event.severity === "warning") yield { type: "message", text: event.message };
        else error = event.message;
        return;
      case "result":
        if (event.status !== "success") error = event.error?.message ?? error ?? `gemini ended with ${event.status}`;
        if (error === undefined) yield { type: "result", result: { status: "completed", reply: text } };
        yield* said();
        if (event.stats) yield* billed(event.stats);
    }
  }

  function* end(exit: Exit): Generator<Reading> {
    const failure = error === undefined ? failureOfStart(exit) : failureOfError(error, exit);
    if (failure) yield { type: "result", result: failure };
    else if (isUnknownSession(exit)) yield { type: "unknown-session" };
  }

  return { read, end };
}

function* billed(stats: Stats): Generator<Reading> {
  const { total_tokens: total, input_tokens: prompt, output_tokens, cached, models = {} } = stats;
  if (total + prompt + output_tokens === 0) return;
  // A router or a fallback may have chosen another model than was asked for.
  const [busiest] = Object.entries(models).sort(([, a], [, b]) => b.total_tokens - a.total_tokens);
  if (busiest) yield { type: "model", name: busiest[0] };
  const output = Math.max(output_tokens, total - prompt);
  yield { type: "usage", usage: { input: Math.max(0, prompt - cached), output, cacheRead: cached, cacheWrite: 0 } };
}
