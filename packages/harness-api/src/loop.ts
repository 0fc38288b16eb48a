import { setTimeout as sleep } from "node:timers/promises";
import type { AgentEvent, AgentFailure, TurnResult } from "@twokey/harness-kit";
import type { ToolResultPart } from "ai";
import { CutWatch } from "./history/cut.ts";
import type { History } from "./history/history.ts";
import { type Answer, ask, type Question, type ToolCall } from "./model/ask.ts";
import { troubleOf } from "./model/trouble.ts";
import { ANSWER_NOW, CUT_OFF } from "./prompts.ts";
import type { Endpoint } from "./settings/endpoint.ts";
import { redact } from "./settings/key.ts";
import { subjectOf, type Toolbox } from "./tools/toolbox.ts";

export interface Loop {
  endpoint: Endpoint;
  history: History;
  toolbox: Toolbox;
  question: Omit<Question, "messages" | "tools">;
  maxSteps: number;
  /** Whether a turn that runs out of steps still has something to show. */
  isJudgedByItsWork: boolean;
  emit(event: AgentEvent): void;
  /** Called before and after the tools of one answer run. */
  onTools(areRunning: boolean): void;
  /** Adds to the transcript. */
  record(entry: object): void;
}

const RETRY_DELAYS_MS = [250, 750, 2000];
const MAX_CUT_OFFS_IN_A_ROW = 3;

/** Asks the model and runs its tools until it replies. Throws when the signal aborts. */
export async function runLoop(loop: Loop): Promise<TurnResult> {
  const { history, maxSteps, isJudgedByItsWork } = loop;
  const watch = new CutWatch();
  let cutOffs = 0;
  for (let step = 1; step <= maxSteps; step++) {
    if (step === maxSteps && !isJudgedByItsWork) history.add({ role: "user", content: ANSWER_NOW });
    const answer = await persist(loop, watch);
    if ("status" in answer) return answer;
    const { text, calls, finish, messages } = answer;
    loop.record({ type: "answer", text, finish });
    if (text.trim()) loop.emit({ type: "message", text: redact(text, loop.endpoint.key) });

    if (finish === "content-filter")
      return { status: "crashed", detail: `the model refused to answer. ${text}`.trim() };
    cutOffs = finish === "length" ? cutOffs + 1 : 0;
    if (cutOffs === MAX_CUT_OFFS_IN_A_ROW) {
      return { status: "crashed", detail: `${cutOffs} answers in a row were cut off at the model's output limit` };
    }
    if (cutOffs > 0) {
      history.add({ role: "user", content: CUT_OFF });
    } else if (calls.length > 0) {
      history.add(...messages, { role: "tool", content: await runTools(loop, calls) });
      loop.question.signal.throwIfAborted();
    } else {
      if (text.trim()) history.add(...messages);
      return { status: "completed", reply: text };
    }
  }
  const spent = `the limit of ${maxSteps} model request${maxSteps === 1 ? "" : "s"} (--max-steps)`;
  if (!isJudgedByItsWork) return { status: "crashed", detail: `the model gave no reply within ${spent}` };
  const reply = `I stopped at ${spent}.`;
  history.add({ role: "assistant", content: reply });
  return { status: "completed", reply };
}

/** Asks until there is an answer, or nothing more can help. */
async function persist(
  { question, history, toolbox, endpoint, record }: Loop,
  watch: CutWatch,
): Promise<Answer | AgentFailure> {
  const { signal } = question;
  const delays = [...RETRY_DELAYS_MS];
  history.fit();
  while (true) {
    try {
      const { messages } = history;
      const answer = await ask({ ...question, tools: toolbox.declared, messages });
      if (!answer.promptTokens || !watch.isCut(messages, answer.promptTokens)) return answer;
      const detail = `the server read only ${answer.promptTokens} tokens of a longer prompt, so the answer does not count: raise its context window, or give the real one with --context-window`;
      record({ type: "error", detail });
      if (!history.shrink()) return { status: "crashed", detail };
    } catch (error) {
      signal.throwIfAborted();
      const { cure, failure } = troubleOf(error, endpoint);
      record({ type: "error", ...failure });
      if (cure === "retry" && delays.length > 0) await sleep(delays.shift(), undefined, { signal });
      else if (cure !== "trim" || !history.shrink()) return failure;
    }
  }
}

/** One at a time, since a later call may count on an earlier one. */
async function runTools(
  { toolbox, endpoint, emit, record, onTools }: Loop,
  calls: ToolCall[],
): Promise<ToolResultPart[]> {
  const results: ToolResultPart[] = [];
  onTools(true);
  for (const call of calls) {
    const { toolCallId, toolName, input } = call;
    emit({ type: "tool", name: toolName, detail: redact(subjectOf(input), endpoint.key) });
    record({ type: "tool-call", toolName, input });
    const output = await toolbox.run(call);
    record({ type: "tool-result", toolName, output });
    results.push({ type: "tool-result", toolCallId, toolName, output });
  }
  onTools(false);
  return results;
}
