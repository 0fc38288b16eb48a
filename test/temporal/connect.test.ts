import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../scripts/temporal-server.mjs";
import { Fleet } from "./fleet.ts";

async function listening(onSocket: (socket: net.Socket) => void) {
  const server = net.createServer((socket) => onSocket(socket.on("error", () => {}))).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return (server.address() as net.AddressInfo).port;
}

test("a worker that cannot use its server ends, and names the cause", async () => {
  const complaint = async (port: number, env = {}) => {
    const address = `localhost:${port}`;
    const { code, stderr } = await new Fleet(address, { env }).twokey("worker", "--temporal-address", address);
    return `${code} ${stderr}`;
  };
  const [closed, silent, plain] = [
    await freePort(),
    await listening(() => {}),
    await listening((to) => to.end("no TLS")),
  ];
  const said = await Promise.all([
    complaint(closed),
    complaint(silent),
    complaint(plain, { TEMPORAL_API_KEY: "dummy" }),
  ]);
  expect(said).toEqual([
    expect.stringMatching(/^2 .*cannot be used: (connect ECONNREFUSED|no connection could be made)/),
    expect.stringMatching(/^2 .*cannot be used: Failed to connect before the deadline/),
    expect.stringMatching(/^2 .*cannot be used: TLS failed \(wrong version number\)/),
  ]);
});
