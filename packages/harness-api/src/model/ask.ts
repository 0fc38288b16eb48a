import type { Usage } from "@twokey/harness-kit";
import {
  type FinishReason,
  InvalidResponseDataError,
  JSONParseError,
  type LanguageModel,
  type ModelMessage,
  NoOutputGeneratedError,
  streamText,
  type ToolSet,
  TypeValidationError,
} from "ai";
import { usageOf } from "./usage.ts";

export interface Question {
  model: LanguageModel;
  system: string;
  messages: ModelMessage[];
  /** Declared only: no tool runs before its answer has arrived whole. */
  tools: ToolSet;
  signal: AbortSignal;
  /** Called for an answer that breaks off too, if it was billed. */
  onBill(usage: Usage | undefined, model: string): void;
}

export interface ToolCall {
  toolCallId: string;
  toolName: string;
  /** As the model sent it: a string if that was not JSON. */
  input: unknown;
}

export interface Answer {
  text: string;
  calls: ToolCall[];
  finish: FinishReason;
  /** The size of the prompt, as the server counted it. */
  promptTokens?: number;
  /** The answer as history, with what the provider needs to get back. Empty if the model said nothing. */
  messages: ModelMessage[];
}

/** A stream that ended without saying that it was complete. */
export class BrokenAnswer extends Error {}

/** The SDK keeps every piece of an answer until its end. No model may write this much at once. */
const LONGEST_ANSWER = { pieces: 150_000, length: 2_000_000 };

const WHOLE: readonly FinishReason[] = ["stop", "tool-calls"];
const SIGNS_OF_NOISE = [JSONParseError, TypeValidationError];
const SIGNS_OF_A_BREAK = [InvalidResponseDataError, NoOutputGeneratedError];

/** Makes one request. Throws unless a whole answer arrives. */
export async function ask({ signal, onBill, ...prompt }: Question): Promise<Answer> {
  const endless = new AbortController();
  const abortSignal = AbortSignal.any([signal, endless.signal]);
  const result = streamText({ ...prompt, abortSignal, maxRetries: 0, onError: () => {} });
  let finish: FinishReason | undefined;
  let failure: unknown;
  let promptTokens: number | undefined;
  let noise = "";
  let [pieces, length] = [0, 0];
  for await (const part of result.fullStream) {
    length += "text" in part ? part.text.length : "delta" in part ? part.delta.length : 0;
    if (++pieces > LONGEST_ANSWER.pieces || length > LONGEST_ANSWER.length) {
      endless.abort();
      throw new Error("its answer went on without end");
    }
    if (part.type === "finish-step") {
      const usage = usageOf(part.usage);
      promptTokens = usage && usage.input + usage.cacheRead + usage.cacheWrite;
      // The Responses API gives a reason only for an answer that is incomplete.
      const isWhole = part.rawFinishReason ? part.rawFinishReason !== "error" : WHOLE.includes(part.finishReason);
      if (isWhole) finish = part.finishReason;
      if (finish || usage) onBill(usage, part.response.modelId);
    } else if (part.type === "error") {
      const isA = (kind: { isInstance(error: unknown): boolean }) => kind.isInstance(part.error);
      if (SIGNS_OF_NOISE.some(isA)) noise = (part.error as Error).message.slice(0, 300);
      else if (!SIGNS_OF_A_BREAK.some(isA)) failure ??= part.error;
    }
  }
  signal.throwIfAborted();
  if (failure) throw failure;
  if (!finish) throw new BrokenAnswer(noise);
  const [text, calls, { messages }] = await Promise.all([result.text, result.toolCalls, result.response]);
  return { text, calls, finish, promptTokens, messages: messages.filter(({ role }) => role === "assistant") };
}
