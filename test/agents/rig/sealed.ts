import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import type { Server } from "node:net";
import { text } from "node:stream/consumers";
import type { MockModel } from "../mock/model.ts";

export const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

export interface Sealed {
  argv: readonly string[];
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  mock: MockModel;
  timeoutMs?: number;
}

// Runs inside the network namespace. It opens the mock's port there and hands the listening socket to the test,
// so that the program reaches nothing else, while scripts and recorded requests stay ordinary values.
const LAUNCHER = `
const [port, timeout, command, ...args] = process.argv.slice(1);
const listener = require("node:net").createServer().listen(Number(port), "127.0.0.1", () => {
  process.send("listening", listener, () => {
    listener.close();
    const options = { stdio: "inherit", timeout: Number(timeout), killSignal: "SIGKILL" };
    const { status, error } = require("node:child_process").spawnSync(command, args, options);
    if (error) console.error(error.message);
    if (status === null) process.kill(process.pid, "SIGKILL");
    process.exit(status);
  });
});`;

/** Runs a program with the mock in place of the network. The code is null if it had to be killed. */
export async function runSealed({ argv, cwd, env, mock, timeoutMs = 240_000 }: Sealed) {
  const namespace = loopbackOnly();
  // Without a namespace the mock's own port serves, and the launcher's goes unused.
  const port = namespace.length > 0 ? mock.port : 0;
  const launcher = [...namespace, process.execPath, "-e", LAUNCHER, String(port), String(timeoutMs), ...argv];
  const child = spawn("/usr/bin/env", launcher, { cwd, env, stdio: ["ignore", "pipe", "pipe", "ipc"] });
  let listener: Server | undefined;
  child.once("message", (_, handle) => {
    listener = (handle as Server).on("connection", (socket) => mock.server.emit("connection", socket));
  });
  try {
    const [[code], stdout, stderr] = await Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
    return { code, stdout, stderr };
  } finally {
    listener?.close();
  }
}

/** A prefix that runs a command in a network namespace with only loopback. Empty where none can be made. */
export function loopbackOnly(): string[] {
  const args = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const works = spawnSync("unshare", [...args, "true"], { env: { PATH: SYSTEM_PATH } }).status === 0;
  return works ? ["unshare", ...args] : [];
}
