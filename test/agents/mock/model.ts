import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { anthropic } from "./anthropic.ts";
import { chat } from "./chat.ts";
import { gemini } from "./gemini.ts";
import { responses } from "./responses.ts";
import type { Answer, Wire } from "./wire.ts";

const WIRES = [anthropic, chat, responses, gemini];

export type MockReply =
  /** With `breakOff`, the connection drops half way through the answer. */
  | (Answer & { breakOff?: true })
  /** `body` replaces the API's usual error object. */
  | { status: number; message: string; headers?: Record<string, string>; body?: object }
  | { hang: true };

/** Replies in order, each of which may be worked out from its request, or one function that chooses them all. */
export type MockScript =
  | readonly (MockReply | ((request: MockRequest) => MockReply))[]
  | ((request: MockRequest, index: number) => MockReply | undefined);

export interface MockRequest {
  api: Wire["name"];
  model: string;
  /** The names of the tools on offer. */
  tools: string[];
  headers: IncomingHttpHeaders;
  /** The whole request as JSON text: system prompt, history and tool results. */
  body: string;
}

/**
 * A scripted model on loopback that speaks four streaming APIs, told apart by path. Only requests that offer tools
 * take a reply from the script and are recorded: the rest are a CLI's own housekeeping, such as naming a session.
 */
export class MockModel {
  readonly server = createServer((incoming, response) => this.#serve(incoming, response));
  requests: MockRequest[] = [];
  #script: MockScript = [];

  static async start(script: MockScript = []) {
    const mock = new MockModel();
    mock.play(script);
    await once(mock.server.listen(0, "127.0.0.1"), "listening");
    return mock;
  }

  get port() {
    return (this.server.address() as AddressInfo).port;
  }

  /** With no path: add `/v1` where a client expects it. */
  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Starts another script, with an empty record. */
  play(script: MockScript) {
    this.#script = script;
    this.requests = [];
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse) {
    const body = await text(incoming).catch(() => "");
    const { pathname } = new URL(incoming.url, "http://mock");
    const wire = WIRES.find(({ path }) => path.test(pathname));
    if (!wire || body === "") return send(response, anthropic, "", { status: 404, message: `no route ${pathname}` });
    const json = JSON.parse(body);
    const model = json.model ?? /models\/([^:]+)/.exec(pathname)?.[1];
    const request = { api: wire.name, model, tools: wire.toolNames(json), headers: incoming.headers, body };
    send(response, wire, model, this.#replyTo(request));
  }

  #replyTo(request: MockRequest): MockReply {
    if (request.tools.length === 0) return { text: "ok" };
    const index = this.requests.push(request) - 1;
    const step = typeof this.#script === "function" ? this.#script(request, index) : this.#script[index];
    if (!step) return { status: 400, message: `the mock's script has no reply ${index + 1}` };
    return typeof step === "function" ? step(request) : step;
  }
}

function send(response: ServerResponse, wire: Wire, model: string, reply: MockReply): void {
  if ("hang" in reply) return;
  if ("status" in reply) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body ?? wire.error(reply.status, reply.message)));
    return;
  }
  const frames = wire.frames(reply, { id: randomUUID().replaceAll("-", ""), model });
  response.writeHead(200, { "content-type": "text/event-stream" });
  if (reply.breakOff) response.write(frames.slice(0, frames.length / 2).join(""), () => response.destroy());
  else response.end(frames.join(""));
}
