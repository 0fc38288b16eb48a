import { type Answer, BILL, namedFrame, pieces, type Wire } from "./wire.ts";

const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

const USAGE_AT_START = {
  input_tokens: BILL.input,
  cache_read_input_tokens: BILL.cacheRead,
  cache_creation_input_tokens: BILL.cacheWrite,
  output_tokens: 1,
};

export const anthropic: Wire = {
  name: "anthropic",
  path: /\/messages$/,
  toolNames: ({ tools = [] }) => tools.map((tool) => tool.name),
  error: (status, message) => ({ type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } }),
  frames: (answer, { id, model }) => [
    namedFrame("message_start", {
      message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage: USAGE_AT_START },
    }),
    ...blocksOf(answer, id).flatMap(({ start, deltas }, index) => [
      namedFrame("content_block_start", { index, content_block: start }),
      ...deltas.map((delta) => namedFrame("content_block_delta", { index, delta })),
      namedFrame("content_block_stop", { index }),
    ]),
    namedFrame("message_delta", {
      delta: { stop_reason: answer.tool ? "tool_use" : "end_turn", stop_sequence: null },
      usage: { output_tokens: BILL.output },
    }),
    namedFrame("message_stop"),
  ],
};

function blocksOf(answer: Answer, id: string) {
  const blocks: { start: object; deltas: object[] }[] = [];
  if (answer.text !== undefined) {
    const deltas = pieces(answer.text).map((text) => ({ type: "text_delta", text }));
    blocks.push({ start: { type: "text", text: "" }, deltas });
  }
  if (answer.tool) {
    const deltas = pieces(JSON.stringify(answer.input)).map((json) => ({
      type: "input_json_delta",
      partial_json: json,
    }));
    blocks.push({ start: { type: "tool_use", id: `toolu_${id}`, name: answer.tool, input: {} }, deltas });
  }
  return blocks;
}
