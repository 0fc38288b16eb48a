import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { bare, CHECK } from "./bare.ts";

const [TRACE, PARENT] = ["0af7651916cd43dd8448eb211c80319d", "b7ad6b7169203332"];

const PLUGIN = `import fs from "node:fs";
export default { apiVersion: 1, create: () => ({ name: "mine", diagnose: async () => undefined,
  async *run({ role, cwd }) {
    yield { type: "model", name: "model-1" };
    yield { type: "message", text: "private words" };
    if (role === "worker") fs.writeFileSync(cwd + "/made.txt", "");
    return { status: "completed", reply: '{"verdict":"accept"}', usage: { input: 100, output: 10, cacheRead: 40, cacheWrite: 2 } };
  } }) };`;

async function collector({ answers = true } = {}) {
  const requests = [];
  const server = http.createServer(async (request, reply) => {
    requests.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    if (answers) reply.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}` };
}

test("a run is one trace under its caller's, with usage and with nothing that was said", async () => {
  const { requests, url } = await collector();
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_EXPORTER_OTLP_HEADERS: "x-team=blue",
    OTEL_SERVICE_NAME: "nightly",
    TRACEPARENT: `00-${TRACE}-${PARENT}-01`,
  };
  const scenario = bare({ env, files: { "mine.mjs": PLUGIN } });
  const flags = ["--verify-cmd", CHECK, "--harness", "mine", "--plugin", "mine=./mine.mjs", "-d"];
  expect((await scenario.twokey("a private goal", ...flags)).code).toBe(0);

  expect(requests[0]).toMatchObject({ url: "/v1/traces", headers: { "x-team": "blue" } });
  expect(requests.map(({ body }) => body).join()).not.toMatch(/private|verdict/);
  const batches = requests.flatMap(({ body }) => JSON.parse(body).resourceSpans);
  const spans = batches.flatMap(({ scopeSpans }) => scopeSpans[0].spans);
  const valuesOf = ({ attributes }) =>
    Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
  const pathOf = ({ name, parentSpanId }) =>
    parentSpanId === PARENT ? name : `${pathOf(spans.find(({ spanId }) => spanId === parentSpanId))} > ${name}`;

  expect(valuesOf(batches[0].resource)["service.name"]).toBe("nightly");
  expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(new Set([TRACE]));
  for (const leaf of ["work > invoke_agent worker", "verify > rung command", "review > invoke_agent approver"])
    expect(spans.map(pathOf)).toContain(`twokey run > task main > step ${leaf}`);
  expect(valuesOf(spans.find(({ name }) => name === "invoke_agent worker"))).toMatchObject({
    "gen_ai.response.model": "model-1",
    "gen_ai.usage.input_tokens": 142,
    "gen_ai.usage.output_tokens": 10,
  });
});

test("protobuf is the default, and a collector that never answers does not hold the run", async () => {
  const { requests, url } = await collector({ answers: false });
  const scenario = bare({
    env: { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${url}/in`, OTEL_EXPORTER_OTLP_TIMEOUT: "3600000" },
  });
  const { code, stderr } = await scenario.twokey(...scenario.runArgs(CHECK));
  expect([code, stderr]).toEqual([0, expect.stringContaining("has not taken the last spans")]);
  expect(requests[0]).toMatchObject({ url: "/in", headers: { "content-type": "application/x-protobuf" } });
});
