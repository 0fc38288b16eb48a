import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { conformanceChecks } from "@twokey/harness-kit";
import { describe, test } from "vitest";
import { anthropic } from "../../../test/agents/mock/anthropic.ts";
import { chat } from "../../../test/agents/mock/chat.ts";
import { apiHarness } from "../src/index.ts";
import { KEY } from "./rig.ts";

const NOISE = ': keep-alive\n\ndata: {"type":"from-a-later-version"}\n\ndata: {"type":\n\ndata: [1]\n\n';
const STATUS = { crash: 400, limit: 429, "reject-key": 401 };

function respond(scene, wire, response) {
  if (scene.act === "hang") return;
  const status = STATUS[scene.act];
  if (status) return response.writeHead(status).end(JSON.stringify(wire.error(status, "no")));
  const frames = wire.frames({ text: scene.text ?? "An answer." }, { id: "1", model: "mock-model" });
  response.writeHead(200, { "content-type": "text/event-stream" });
  if (scene.act === "garble") return response.end(frames.join("").replaceAll('"', "'"));
  response.end((scene.act === "break-off" ? frames.slice(0, 3) : frames).join(scene.noisy ? NOISE : ""));
}

describe.each([
  ["openai", chat, 0],
  ["anthropic", anthropic, 20],
])("%s", (provider, wire, cacheWrite) => {
  async function stage(scene) {
    let heard = "";
    const sockets = new Set();
    const server = createServer(async (incoming, response) => {
      heard += await text(incoming).catch(() => "");
      respond(scene, wire, response);
    });
    server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
    await once(server.listen(0, "127.0.0.1"), "listening");
    return {
      harness: apiHarness({ provider, baseUrl: `127.0.0.1:${server.address().port}`, apiKeyEnv: "MOCK_KEY" }),
      request: { model: "mock-model", env: { MOCK_KEY: KEY } },
      usage: { input: 100, output: 10, cacheRead: 40, cacheWrite },
      heard: () => heard,
      isBusy: () => sockets.size > 0,
      close: () => void server.close().closeAllConnections(),
    };
  }

  for (const { name, run } of conformanceChecks({ stage })) test(name, run);
});
