import { randomUUID } from "node:crypto";
import { createServer, type Server, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";

/** One answer from the model: some text, a tool call, or an HTTP error. */
export type MockReply = { text: string } | { tool: string; input: object } | { status: number; message: string };

/** Replies in order, or a function that chooses each one. */
export type MockScript = readonly MockReply[] | ((request: MockRequest, index: number) => MockReply | undefined);

export interface MockRequest {
  model: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** The whole request as JSON text: system prompt, history and tool results. */
  body: string;
}

/** What the mock bills for every request. */
export const MOCK_USAGE = { input: 100, output: 10, cacheRead: 40, cacheWrite: 20 };

/**
 * A scripted Anthropic Messages server, not yet listening. Only requests that offer tools take a reply from the
 * script and are recorded: the rest are a CLI's own housekeeping, such as naming a session.
 */
export function mockModel(script: MockScript): { server: Server; requests: MockRequest[] } {
  const requests: MockRequest[] = [];

  function replyTo(request: MockRequest): MockReply {
    if (request.tools.length === 0) return { text: "ok" };
    const index = requests.push(request) - 1;
    const reply = typeof script === "function" ? script(request, index) : script[index];
    return reply ?? { status: 400, message: `the mock's script has no reply ${index + 1}` };
  }

  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => "");
    const isMessages = incoming.method === "POST" && incoming.url?.split("?")[0] === "/v1/messages";
    if (!isMessages || body === "") return sendError(response, 404, `the mock does not serve ${incoming.url}`);
    const { model, tools = [] }: { model: string; tools?: { name: string }[] } = JSON.parse(body);
    const reply = replyTo({ model, tools: tools.map((tool) => tool.name), body });
    if ("status" in reply) sendError(response, reply.status, reply.message);
    else sendMessage(response, model, reply);
  });
  return { server, requests };
}

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
};

function sendError(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } }));
}

function sendMessage(response: ServerResponse, model: string, reply: Exclude<MockReply, { status: number }>): void {
  const id = randomUUID().replaceAll("-", "");
  const usage = {
    input_tokens: MOCK_USAGE.input,
    cache_read_input_tokens: MOCK_USAGE.cacheRead,
    cache_creation_input_tokens: MOCK_USAGE.cacheWrite,
    output_tokens: 1,
  };
  const { block, delta, stopReason } =
    "tool" in reply
      ? {
          block: { type: "tool_use", id: `toolu_${id}`, name: reply.tool, input: {} },
          delta: { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
          stopReason: "tool_use",
        }
      : { block: { type: "text", text: "" }, delta: { type: "text_delta", text: reply.text }, stopReason: "end_turn" };
  const events = {
    message_start: { message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage } },
    content_block_start: { index: 0, content_block: block },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason: stopReason }, usage: { output_tokens: MOCK_USAGE.output } },
    message_stop: {},
  };
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const [type, data] of Object.entries(events)) {
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  }
  response.end();
}
