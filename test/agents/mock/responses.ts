import { chat } from "./chat.ts";
import { BILL, namedFrame, pieces, type Wire } from "./wire.ts";

const USAGE = {
  input_tokens: BILL.input + BILL.cacheRead,
  input_tokens_details: { cached_tokens: BILL.cacheRead },
  output_tokens: BILL.output,
  output_tokens_details: { reasoning_tokens: BILL.reasoning },
  total_tokens: BILL.input + BILL.cacheRead + BILL.output,
};

export const responses: Wire = {
  name: "responses",
  path: /\/responses$/,
  // Tools may be grouped in namespaces, and may come as an item of the input.
  toolNames: ({ tools = [], input }) =>
    [...tools, ...[input].flat().flatMap((item) => item?.tools ?? [])]
      .flatMap((tool) => tool.tools ?? tool)
      .map((tool) => tool.name ?? tool.type),
  error: chat.error,
  frames(answer, { id, model }) {
    const items = [
      ...(answer.text === undefined ? [] : [message(answer.text, id)]),
      ...(answer.tool ? [toolCall(answer.tool, answer.input, id)] : []),
    ];
    const response = { id: `resp_${id}`, object: "response", created_at: 1, model };
    return [
      namedFrame("response.created", { response: { ...response, status: "in_progress", output: [] } }),
      ...items.flatMap(({ whole, empty, steps }, output_index) => [
        namedFrame("response.output_item.added", { output_index, item: { ...whole, ...empty, status: "in_progress" } }),
        ...steps.map(({ type, ...step }) => namedFrame(type, { item_id: whole.id, output_index, ...step })),
        namedFrame("response.output_item.done", { output_index, item: whole }),
      ]),
      namedFrame("response.completed", {
        response: { ...response, status: "completed", output: items.map(({ whole }) => whole), usage: USAGE },
      }),
    ];
  },
};

function message(text: string, id: string) {
  const part = { type: "output_text", text, annotations: [] };
  return {
    whole: { id: `msg_${id}`, type: "message", role: "assistant", status: "completed", content: [part] },
    empty: { content: [] },
    steps: [
      { type: "response.content_part.added", content_index: 0, part: { ...part, text: "" } },
      ...pieces(text).map((delta) => ({ type: "response.output_text.delta", content_index: 0, delta })),
    ],
  };
}

function toolCall(name: string, input: object | string, id: string) {
  const [type, field, value] =
    typeof input === "string"
      ? ["custom_tool_call", "input", input]
      : ["function_call", "arguments", JSON.stringify(input)];
  return {
    whole: { id: `item_${id}`, call_id: `call_${id}`, type, name, status: "completed", [field]: value },
    empty: { [field]: "" },
    steps: pieces(value).map((delta) => ({ type: `response.${type}_${field}.delta`, delta })),
  };
}
