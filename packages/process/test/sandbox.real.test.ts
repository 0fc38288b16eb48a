import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { diagnoseSandbox, excerptText, type Network, type PathRule, runProcess } from "../src/index.ts";

function folder() {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-")));
  onTestFinished(() => fs.rmSync(top, { recursive: true, force: true }));
  return top;
}

async function confined(
  script: string,
  { cwd = "/", paths = [] as PathRule[], network = "none" as Network, timeoutMs = 60_000 },
) {
  const env = { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin` };
  const sandbox = { kind: "bwrap", paths, network } as const;
  const { end, stdout } = await runProcess({ command: "sh", args: ["-c", script], cwd, env, sandbox, timeoutMs });
  return { end, said: excerptText(stdout) };
}

async function server() {
  const requests: string[] = [];
  const listening = http.createServer((request, reply) => reply.end(String(requests.push(request.url))));
  onTestFinished(() => void listening.close().closeAllConnections());
  await once(listening.listen(0, "127.0.0.1"), "listening");
  return { requests, port: listening.address().port };
}

/** Asks each port directly, through the proxy, and for a tunnel. Then asks a server of its own. */
const CLIENT = (ports: number[]) => `node -e '
const http = require("http"), proxy = new URL(process.env.HTTP_PROXY ?? "http://127.0.0.1:1").port;
const ask = (options) => new Promise((done) => http.request({ host: "127.0.0.1", agent: false, ...options })
  .on("response", (r) => done(r.resume().statusCode)).on("error", () => done("unreachable"))
  .on("connect", (r, socket) => done(r.statusCode, socket.destroy())).end());
(async () => {
  for (const port of ${JSON.stringify(ports)}) console.log(
    await ask({ port, path: "/direct" }),
    await ask({ port: proxy, path: "http://127.0.0.1:" + port + "/proxied" }),
    await ask({ port: proxy, method: "CONNECT", path: "127.0.0.1:" + port }));
  const own = http.createServer((_, r) => r.end()).listen(0, "127.0.0.1", async () => {
    console.log(await ask({ port: own.address().port })); process.exit(7); });
})()'`;

describe.runIf(process.platform === "linux")("bubblewrap", () => {
  test("passes its own trial", async () => {
    expect(await diagnoseSandbox({ kind: "bwrap", network: "none" })).toEqual({ hasOverlays: expect.any(Boolean) });
  });

  test("with no network, a process has its own loopback and not ours", async () => {
    const { port, requests } = await server();
    expect((await confined(CLIENT([port]), {})).said).toBe("unreachable unreachable unreachable\n200\n");
    expect(requests).toEqual([]);
    await confined(CLIENT([port]), { network: "allow" });
    expect(requests).toEqual(["/direct"]);
  });

  test("a list lets its hosts through, and no other", async () => {
    const [allowed, other] = [await server(), await server()];
    const result = await confined(CLIENT([allowed.port, other.port]), { network: [`localhost:${allowed.port}`] });
    expect(result).toEqual({ said: "200 200 200\nunreachable 403 403\n200\n", end: { kind: "exited", code: 7 } });
    expect([allowed.requests, other.requests]).toEqual([["/direct", "/proxied"], []]);
  });

  test("a list works from a temporary folder too deep for a socket's path", async () => {
    const deep = path.join(folder(), "deep".repeat(30));
    fs.mkdirSync(deep);
    vi.stubEnv("TMPDIR", deep);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { port } = await server();
    for (const _ of [1, 2])
      expect((await confined(CLIENT([port]), { network: [`localhost:${port}`] })).said).toBe("200 200 200\n200\n");
    expect(fs.readdirSync(path.dirname(deep))).toEqual([path.basename(deep)]);
  });

  test("a process that sheds its marks still ends with the step", async () => {
    const cwd = folder();
    const stray = `env -i setsid bash -c 'ulimit -x unlimited; while echo >> beat; do sleep .01; done' & until [ -s beat ]; do sleep .01; done`;
    await confined(stray, { cwd, paths: [{ path: cwd, access: "write" }] });
    fs.rmSync(path.join(cwd, "beat"));
    await confined("sleep .2", {});
    expect(fs.readdirSync(cwd)).toEqual([]);
  });

  test("a sandbox that cannot be set up is no failure of the command", async () => {
    const top = folder();
    fs.mkdirSync(path.join(top, "inner"));
    const { end } = await confined("exit 1", { cwd: path.join(top, "inner"), paths: [{ path: top, access: "hide" }] });
    expect(end).toEqual({ kind: "not-started", message: expect.stringContaining("bwrap: ") });
    expect((await confined("exit 1", {})).end).toEqual({ kind: "exited", code: 1 });
  });
});
