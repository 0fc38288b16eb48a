import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Starts a Temporal development server on a free port of loopback, for tests and benchmarks.
 * @param {string} home
 */
export async function startTemporal(home) {
  const port = await freePort();
  const args = ["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", String(port)];
  const env = { PATH: process.env.PATH, HOME: home, TEMPORAL_VERSION_CHECK_DISABLED: "1" };
  const server = spawn("temporal", args, { env, stdio: "ignore" });
  await once(server, "spawn").catch(() => {
    throw new Error("the `temporal` CLI is not on PATH; conda-forge has it, as temporalio-cli");
  });
  const address = `127.0.0.1:${port}`;
  const isReady = async () => {
    const ask = spawn("temporal", ["operator", "namespace", "describe", "-n", "default", "--address", address], {
      env,
      stdio: "ignore",
    });
    return (await once(ask, "exit"))[0] === 0;
  };
  while (!(await isReady())) {
    if (server.exitCode !== null) throw new Error("the Temporal server did not start");
    await sleep(300);
  }
  return { address, stop: () => server.kill("SIGKILL") };
}

/** A port of loopback on which nothing listens. */
export async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {net.AddressInfo} */ (probe.address());
  await new Promise((closed) => probe.close(closed));
  return port;
}
