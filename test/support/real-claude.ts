import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import type { Server } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { type MockRequest, type MockScript, mockModel } from "./mock-model.ts";

const PACKAGE = "@anthropic-ai/claude-code";
const VERSION = "2.1.358";
const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

export interface RealClaudeOptions {
  /** Any program. It finds `claude` and `node` on its PATH. */
  argv: readonly string[];
  cwd: string;
  script: MockScript;
  /** Pass the same folder twice to keep claude's sessions between calls. Default: a new one, removed afterwards. */
  home?: string;
  /** Added to the otherwise empty environment. */
  env?: Record<string, string>;
  timeoutMs?: number;
}

export interface RealClaudeRun {
  /** Null when the program was killed. */
  code: number | null;
  stdout: string;
  stderr: string;
  requests: MockRequest[];
}

// Runs inside the network namespace. It opens the mock's port there and hands the listening socket to the test,
// so that the program reaches nothing else, while scripts and recorded requests stay ordinary values.
const LAUNCHER = `
const [timeout, command, ...args] = process.argv.slice(1);
const listener = require("node:net").createServer().listen(0, "127.0.0.1", () => {
  const env = { ...process.env, ANTHROPIC_BASE_URL: "http://127.0.0.1:" + listener.address().port };
  process.send("listening", listener, () => {
    listener.close();
    const options = { env, stdio: "inherit", timeout: Number(timeout), killSignal: "SIGKILL" };
    const { status, error } = require("node:child_process").spawnSync(command, args, options);
    if (error) console.error(error.message);
    if (status === null) process.kill(process.pid, "SIGKILL");
    process.exit(status);
  });
});`;

/** Runs a program beside the real Claude Code, with a dummy key and a scripted model in place of the network. */
export async function runWithRealClaude(options: RealClaudeOptions): Promise<RealClaudeRun> {
  const { argv, cwd, script, timeoutMs = 120_000 } = options;
  const bin = installClaude();
  const scratch = mkdtempSync(join(tmpdir(), "twokey-real-claude-"));
  const env = { ...sealedEnv(bin, options.home ?? join(scratch, "home"), join(scratch, "tmp")), ...options.env };
  const { server, requests } = mockModel(script);
  try {
    const launcher = [...loopbackOnly(), process.execPath, "-e", LAUNCHER, String(timeoutMs), ...argv];
    const child = spawn("/usr/bin/env", launcher, { cwd, env, stdio: ["ignore", "pipe", "pipe", "ipc"] });
    child.once("message", (_, listener) => server.listen(listener as Server));
    const [[code], stdout, stderr] = await Promise.all([
      once(child, "exit"),
      text(child.stdout as Readable),
      text(child.stderr as Readable),
    ]);
    return { code, stdout, stderr, requests };
  } finally {
    server.close();
    server.closeAllConnections();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Installs the pinned CLI once per machine, and returns the folder that holds `claude`. */
export function installClaude(): string {
  const cache = join(tmpdir(), `twokey-claude-code-${VERSION}`);
  const bin = join(cache, "node_modules", ".bin");
  if (existsSync(bin)) return bin;
  // Installed aside and then renamed, so that a test running at the same time never sees half of it.
  const staging = mkdtempSync(`${cache}-`);
  try {
    const flags = ["--prefix", staging, "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags, `${PACKAGE}@${VERSION}`], { cwd: staging, stdio: "pipe" });
    const linkBinary = join(staging, "node_modules", PACKAGE, "install.cjs");
    execFileSync(process.execPath, [linkBinary], { env: { PATH: SYSTEM_PATH, HOME: staging }, stdio: "pipe" });
    renameSync(staging, cache);
  } catch (error) {
    if (!existsSync(bin)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return bin;
}

function sealedEnv(bin: string, home: string, temp: string): Record<string, string> {
  for (const folder of [home, temp]) mkdirSync(folder, { recursive: true });
  return {
    PATH: `${bin}:${dirname(process.execPath)}:${SYSTEM_PATH}`,
    HOME: home,
    TMPDIR: temp,
    LANG: "C.UTF-8",
    ANTHROPIC_API_KEY: "dummy-key",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
  };
}

/** A prefix that runs a command in a network namespace with only loopback. Empty where none can be made. */
export function loopbackOnly(): string[] {
  const args = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const works = spawnSync("unshare", [...args, "true"], { env: { PATH: SYSTEM_PATH } }).status === 0;
  return works ? ["unshare", ...args] : [];
}
