import { randomBytes } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { UsageError } from "@twokey/core";
import { createApp } from "./app.ts";
import type { Host } from "./host.ts";

export interface ControlCenter {
  /** With this launch's token. */
  address: string;
  /** Ends the server, and no run. */
  close(): void;
}

const LOOPBACK = "127.0.0.1";

/** Port 0 is any free one. */
export async function serveControlCenter(host: Host, port: number): Promise<ControlCenter> {
  const token = randomBytes(24).toString("hex");
  const server = http.createServer();
  const ownPort = () => (server.address() as AddressInfo).port;
  server.on("request", getRequestListener(createApp(host, { token, port: ownPort }).fetch));
  await once(server.listen(port, LOOPBACK), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const trouble = code === "EADDRINUSE" ? "is in use" : `cannot be used (${code})`;
    throw new UsageError(`port ${port} ${trouble}; choose another with --port N, or any free one with --port 0`);
  });
  return {
    address: `http://${LOOPBACK}:${ownPort()}/?token=${token}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
