import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { type Duplex, pipeline } from "node:stream";
import { type Address, isAllowed, parseAddress } from "./hosts.ts";

type Target = Required<Address>;

/** Starts an HTTP proxy that reaches the allowed hosts alone. Resolves to what stops it, and cuts its connections. */
export async function startProxy(socketPath: string, allowed: readonly Address[]): Promise<() => void> {
  const open = new Set<Duplex>();
  const track = <Stream extends Duplex>(stream: Stream): Stream => {
    open.add(stream);
    return stream.on("error", () => stream.destroy()).on("close", () => open.delete(stream));
  };
  const admitted = (authority: string, defaultPort: number): Target | undefined => {
    const address = parseAddress(authority);
    const target = address && { host: address.host, port: address.port ?? defaultPort };
    return target && isAllowed(allowed, target) ? target : undefined;
  };
  const connect = (target: Target) => track(net.connect({ ...target, allowHalfOpen: true, autoSelectFamily: true }));

  const server = http.createServer({ requestTimeout: 0 }, (request, reply) => {
    const url = URL.canParse(request.url ?? "") ? new URL(request.url ?? "") : undefined;
    const target = url?.protocol === "http:" ? admitted(url.host, 80) : undefined;
    if (url && target) forward(request, reply, url, () => connect(target));
    else reply.writeHead(403).end(refusal(url?.host));
  });
  server.on("connection", track).on("connect", (request, client, head) => {
    const target = admitted(request.url ?? "", 443);
    if (target) tunnel(client, head, connect(target));
    else client.end(`HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n${refusal(request.url)}`);
  });
  // A socket's path is cut at about 100 bytes, so it is named from its open folder.
  const folder = fs.openSync(path.dirname(socketPath), "r");
  server.listen(`/proc/self/fd/${folder}/${path.basename(socketPath)}`).once("close", () => fs.closeSync(folder));
  await once(server, "listening").catch((error: Error) => {
    server.close();
    throw error;
  });
  return () => {
    server.close();
    for (const stream of open) stream.destroy();
  };
}

function forward(request: http.IncomingMessage, reply: http.ServerResponse, url: URL, connect: () => net.Socket): void {
  const { "proxy-connection": _connection, "proxy-authorization": _login, ...headers } = request.headers;
  const onward = http.request({
    method: request.method,
    path: url.pathname + url.search,
    // Another `Host` could pick a site that shares the allowed one's address.
    headers: { ...headers, host: url.host, connection: "close" },
    createConnection: connect,
  });
  onward.on("error", (error) => (reply.headersSent ? reply.destroy() : reply.writeHead(502).end(`${error.message}\n`)));
  onward.on("response", (answer) => {
    const { statusCode = 0 } = answer;
    // Node reads a status below 100, and throws when asked to write one.
    pipeline(answer, reply.writeHead(statusCode < 100 ? 502 : statusCode, answer.rawHeaders), () => onward.destroy());
  });
  reply.on("close", () => onward.destroy());
  request.pipe(onward);
}

function tunnel(client: Duplex, head: Buffer, server: net.Socket): void {
  const fail = () => client.end("HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n");
  client.on("close", () => server.destroy());
  server.once("error", fail).once("connect", () => {
    server.off("error", fail).on("error", () => client.destroy());
    client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    server.write(head);
    client.pipe(server).pipe(client);
  });
}

function refusal(host = "that address"): string {
  return `The sandbox's list of allowed hosts does not have ${host}.\n`;
}
