import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { CLI, type Scenario } from "../support/scenario.ts";

/** Starts `twokey ui` in a process group of its own, as a shell would. */
export async function openCenter(scenario: Scenario) {
  const { cwd, env } = scenario;
  const server = spawn(process.execPath, [CLI, "ui", "--port", "0"], { cwd, env, detached: true });
  const [printed] = await once(server.stdout, "data");
  const address = new URL(/http:\S+/.exec(String(printed))[0]);
  const token = { authorization: `Bearer ${address.searchParams.get("token")}` };

  const send = async (route: string, headers = {}, body?: string) => {
    const request = http.request(new URL(route, address), { method: body === undefined ? "GET" : "POST", headers });
    const [response] = await once(request.end(body), "response");
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  };
  const api = async (route: string, body?: unknown) => {
    const { status, text } = await send(`/api${route}`, token, JSON.stringify(body));
    const json = JSON.parse(text);
    return { status, text, json };
  };
  /** The run's page, once it fits. */
  const until = (runId: string, fits: (run) => unknown) =>
    vi.waitUntil(
      async () => {
        const { json } = await api(`/runs/${runId}`);
        return fits(json) && json;
      },
      { timeout: 30_000, interval: 100 },
    );

  // A run that the server started outlives it, and must not outlive a test that failed.
  onTestFinished(async ({ task }) => {
    server.kill("SIGKILL");
    if (task.result?.state !== "fail") return;
    const { json } = await scenario.twokey("runs", "list", "--json");
    for (const { runId, status } of json) if (status === "RUNNING") await scenario.twokey("runs", "stop", runId);
  });
  return { server, address, token, send, api, until };
}
