import { type Answer, BILL, dataFrame, pieces, type Wire } from "./wire.ts";

const ERROR_CODES = { 401: "invalid_api_key", 429: "rate_limit_exceeded" };

const USAGE = {
  prompt_tokens: BILL.input + BILL.cacheRead,
  prompt_tokens_details: { cached_tokens: BILL.cacheRead },
  completion_tokens: BILL.output,
  completion_tokens_details: { reasoning_tokens: BILL.reasoning },
  total_tokens: BILL.input + BILL.cacheRead + BILL.output,
};

export const chat: Wire = {
  name: "chat",
  path: /\/chat\/completions$/,
  toolNames: ({ tools = [] }) => tools.map((tool) => tool.function.name),
  error: (status, message) => ({
    error: {
      message,
      type: status < 500 ? "invalid_request_error" : "server_error",
      code: ERROR_CODES[status] ?? null,
    },
  }),
  frames(answer, { id, model }) {
    const chunk = (rest) =>
      dataFrame({ id: `chatcmpl-${id}`, object: "chat.completion.chunk", created: 1, model, ...rest });
    return [
      ...deltasOf(answer, id).map((delta) => chunk({ choices: [{ index: 0, delta, finish_reason: null }] })),
      chunk({ choices: [{ index: 0, delta: {}, finish_reason: answer.tool ? "tool_calls" : "stop" }] }),
      chunk({ choices: [], usage: USAGE }),
      "data: [DONE]\n\n",
    ];
  },
};

function deltasOf(answer: Answer, id: string) {
  const deltas: object[] = [{ role: "assistant", content: "" }];
  if (answer.text !== undefined) deltas.push(...pieces(answer.text).map((content) => ({ content })));
  if (answer.tool) {
    const opening = { id: `call_${id}`, type: "function", function: { name: answer.tool, arguments: "" } };
    const rest = pieces(JSON.stringify(answer.input)).map((json) => ({ function: { arguments: json } }));
    deltas.push(...[opening, ...rest].map((call) => ({ tool_calls: [{ index: 0, ...call }] })));
  }
  return deltas;
}
