import { Agent, fetch as undiciFetch } from "undici";
import * as z from "zod";
import type { Endpoint } from "../settings/endpoint.ts";

export interface Transport {
  fetch: typeof fetch;
  close(): Promise<void>;
}

/** Far beyond the longest answer, so only a server that never stops reaches it. */
const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

/** For what has to be held whole before it can be read: a line of a stream, or a body that is no stream. */
const MAX_HELD_BYTES = 4 * 1024 * 1024;
const NEWLINE = 0x0a;

const WholeAnswer = z.looseObject({
  choices: z.array(z.looseObject({ message: z.looseObject({ tool_calls: z.array(z.looseObject({})).nullish() }) })),
});

/** The connections of one call. Every request goes to the endpoint's URL, and to no other. */
export function openTransport({ url, key }: Endpoint, onBytes: () => void): Transport {
  // Node's own fetch gives up after five silent minutes, which a local model can spend on reading the prompt.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_RESPONSE_BYTES });
  let isUsageRefused = false;

  async function post(init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (!key) headers.delete("x-api-key");
    const json = `${init.body}`;
    const response = await undiciFetch(url, {
      method: "POST",
      headers: [...headers],
      body: isUsageRefused ? JSON.stringify({ ...JSON.parse(json), stream_options: undefined }) : json,
      signal: init.signal,
      // A redirect would take the key along to another host.
      redirect: "manual",
      dispatcher,
    });
    onBytes();
    const meta = { status: response.status, headers: [...response.headers] };
    if (!response.ok) {
      const text = await whole(response.body);
      if (isUsageRefused || !/stream_options|include_usage/.test(text)) return new Response(text || null, meta);
      isUsageRefused = true;
      return post(init);
    }
    if (response.headers.get("content-type")?.includes("application/json")) {
      return new Response(asEvents(await whole(response.body)), meta);
    }
    return new Response(watched(response.body, "line"), meta);
  }

  function watched(body: ReadableStream<Uint8Array> | null, unit: "line" | "body") {
    let held = 0;
    return body?.pipeThrough(
      new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, controller) {
          onBytes();
          held = unit === "line" && chunk.includes(NEWLINE) ? 0 : held + chunk.length;
          if (held > MAX_HELD_BYTES) throw new Error(`it sent a ${unit} longer than any answer`);
          controller.enqueue(chunk);
        },
      }),
    );
  }
  const whole = (body: ReadableStream<Uint8Array> | null) => new Response(watched(body, "body")).text();

  return { fetch: (_url, init) => post(init), close: () => dispatcher.destroy() };
}

/** The answer of a server that ignored `stream`, as a stream of one event. */
function asEvents(text: string): string {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    // Some servers send events under the wrong content type.
    return text;
  }
  const answer = WholeAnswer.safeParse(json).data;
  const choices = answer?.choices.map(({ message, finish_reason }) => ({
    delta: { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) },
    finish_reason: finish_reason ?? "stop",
  }));
  return `data: ${JSON.stringify(answer ? { ...answer, choices } : json)}\n\n`;
}
