import type { AgentEvent, Decoder, Reading, TurnRequest, TurnResult, Usage } from "@twokey/harness-kit";
import { type AssistantEvent, ClaudeEvent, type ResultEvent } from "./events.ts";
import { type Clues, failureOfResult, failureOfRetry } from "./failures.ts";
import { Meter, sessionTotalOf } from "./meter.ts";

/** The inputs that best say what a tool call is about, in order of preference. */
const TOOL_SUBJECTS = ["command", "file_path", "pattern", "url", "query", "description"];
const NO_SUCH_SESSION = /No conversation found|--resume requires a valid session/;

export function claudeDecoder(request: TurnRequest): Decoder {
  const meter = new Meter(request.session);
  const clues: Clues = {};

  function* read(json: unknown): Generator<Reading> {
    const event = ClaudeEvent.safeParse(json).data;
    switch (event?.type) {
      case "system":
        if (event.subtype === "init") {
          clues.keySource = event.apiKeySource;
          yield { type: "session", id: event.session_id };
          if (event.model) yield { type: "model", name: event.model };
        } else {
          const failure = failureOfRetry(event, clues);
          if (failure) yield { type: "stop", failure };
        }
        return;
      case "assistant":
        clues.error = event.error;
        yield* activity(event);
        yield* usageSoFar(meter.addMessage(event.message));
        return;
      case "user":
        for (const block of event.message.content) if (block) yield { type: "tool-ended", id: block.tool_use_id };
        return;
      case "rate_limit_event": {
        const { status, resetsAt } = event.rate_limit_info;
        clues.resetsAt = status === "rejected" && resetsAt ? resetsAt * 1000 : undefined;
        return;
      }
      case "result": {
        if (isUnknownSession(event)) yield { type: "unknown-session" };
        for (const { tool_name: name, tool_input: input } of event.permission_denials ?? [])
          yield { type: "tool", name, detail: subjectOf(input), isDenied: true };
        const usage = meter.addResult(event);
        const total = event.model_usage_since_last_result ? undefined : sessionTotalOf(event);
        if (total) yield { type: "session-total", total };
        yield* usageSoFar(usage);
        if (isOutOfBudget(event, usage, request)) yield { type: "result", result: { status: "cancelled" } };
        else yield { type: "result", result: resultOf(event, clues) };
      }
    }
  }
  return { read };
}

function* activity({ message }: AssistantEvent): Generator<Reading> {
  for (const block of message.content) {
    if (block?.type === "text") yield { type: "message", text: block.text };
    if (block?.type !== "tool_use") continue;
    yield { type: "tool", name: block.name, detail: subjectOf(block.input) };
    if (block.id) yield { type: "tool-started", id: block.id };
  }
}

function subjectOf(input: Record<string, unknown>): string {
  return TOOL_SUBJECTS.map((key) => input[key]).find((value) => typeof value === "string") ?? "";
}

function usageSoFar(usage: Usage | undefined): AgentEvent[] {
  return usage ? [{ type: "usage", usage }] : [];
}

function isUnknownSession({ startup_failure_reason: reason, errors = [] }: ResultEvent): boolean {
  return reason === "resume_target_not_found" || errors.some((error) => NO_SUCH_SESSION.test(error));
}

/** A lower budget in the user's own arguments is not the run's, and its stop needs the CLI's words to explain it. */
function isOutOfBudget({ subtype }: ResultEvent, usage: Usage | undefined, { maxCostUsd }: TurnRequest): boolean {
  return subtype === "error_max_budget_usd" && maxCostUsd !== undefined && (usage?.costUsd ?? Infinity) >= maxCostUsd;
}

function resultOf(event: ResultEvent, clues: Clues): TurnResult {
  // An API error comes as `subtype: "success"` with `is_error: true`.
  if (event.is_error || event.subtype !== "success") return failureOfResult(event, clues);
  const structured = event.structured_output ?? undefined;
  return { status: "completed", reply: structured === undefined ? (event.result ?? "") : JSON.stringify(structured) };
}
