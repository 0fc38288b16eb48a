import {
  type AgentFailure,
  addUsage,
  type Decoder,
  type Reading,
  type TurnRequest,
  type TurnResult,
  type Usage,
} from "@twokey/harness-kit";
import { OpencodeEvent } from "./events.ts";
import { failureInLog, failureOfFault } from "./failures.ts";

/** The inputs that best say what a tool call is about, in order of preference. */
const TOOL_SUBJECTS = ["command", "filePath", "pattern", "url", "query", "description"];
/** A verdict or a BLOCKED line comes last, so it is the end of a longer reply that is kept. */
const LONGEST_REPLY = 256 * 1024;
/** A tool is reported only once it has ended, so the step that it is in has to stand for it. */
const STEP = "step";
const DENIED = /^The user (?:has specified a rule which prevents|rejected permission)/;

export function opencodeDecoder({ model }: TurnRequest): Decoder {
  // The output names no model, so it is known only when one was asked for, as `provider/model`.
  let unannounced = model?.slice(model.indexOf("/") + 1);
  let usage: Usage | undefined;
  let failure: AgentFailure | undefined;
  let step: { text: string; reason?: string } | undefined;

  function* read(json: unknown): Generator<Reading> {
    const event = OpencodeEvent.safeParse(json).data;
    if (event?.sessionID) yield { type: "session", id: event.sessionID };
    switch (event?.type) {
      case "step_start":
        if (unannounced) yield { type: "model", name: unannounced };
        unannounced = undefined;
        step = { text: "" };
        yield { type: "tool-started", id: STEP };
        return;
      case "text": {
        const { text } = event.part;
        if (text.trim()) yield { type: "message", text };
        step = { text: (step?.text ? `${step.text}\n${text}` : text).slice(-LONGEST_REPLY) };
        return;
      }
      case "tool_use": {
        const { tool, state } = event.part;
        const subject = TOOL_SUBJECTS.map((key) => state?.input[key]).find((value) => typeof value === "string");
        yield {
          type: "tool",
          name: tool,
          detail: subject ?? "",
          ...(DENIED.test(state?.error ?? "") && { isDenied: true }),
        };
        return;
      }
      case "step_finish": {
        const { reason, tokens, cost } = event.part;
        step = { text: step?.text ?? "", reason };
        yield { type: "tool-ended", id: STEP };
        if (!tokens) return;
        usage = addUsage(usage, { ...tokens, ...(cost && { costUsd: cost }) });
        yield { type: "usage", usage };
        return;
      }
      case "error":
        // The first error is the cause, and what follows it is vaguer.
        failure ??= failureOfFault(event.error);
        yield { type: "result", result: failure };
    }
  }

  function* readLog(line: string): Generator<Reading> {
    const waitingOut = failureInLog(line);
    if (!waitingOut) return;
    yield { type: "tool-ended", id: STEP };
    yield { type: "message", text: `A request failed: ${waitingOut.detail}` };
    yield { type: "retrying", failure: waitingOut };
  }

  function* end({ stderr }: { stderr: string }): Generator<Reading> {
    if (failure) return;
    if (step?.reason) yield { type: "result", result: resultOf(step.reason, step.text) };
    if (!step && stderr.includes("Session not found")) yield { type: "unknown-session" };
  }

  return { read, readLog, end };
}

/** There is no event for the end of a turn: the last step tells how it went. */
function resultOf(reason: string, reply: string): TurnResult {
  if (reason === "stop") return { status: "completed", reply };
  return { status: "crashed", detail: `opencode's answer broke off (${reason})` };
}
