import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "@twokey/core";
import { execa } from "execa";
import * as z from "zod";
import type { Host } from "./host.ts";

const POLL_MS = 150;
const PATIENCE_MS = 120_000;
const LARGEST_READ = 8 * 1024 * 1024;

const Ending = z.union([
  z.object({ error: z.object({ message: z.string() }) }),
  z.object({ runId: z.string().default("") }),
]);

interface Launch {
  /** The default is a run that waits for the page at Seal. */
  command?: readonly string[];
  flags: readonly (readonly [name: string, value: string | undefined])[];
  input?: string;
  /** The run's id, once its log shows that the CLI has taken it on. */
  begun(printed: string): Promise<string | undefined> | string | undefined;
}

/** Starts the CLI in a session of its own, so that it outlives the server. Rejects with the CLI's own error. */
export async function launch(
  { cli, cwd }: Host,
  { command = ["run", "--attended"], flags, input, begun }: Launch,
): Promise<string> {
  const [program = "", ...first] = cli;
  // With `=`, no value can be taken for a flag.
  const args = flags.flatMap(([name, value]) => (value?.trim() ? `--${name}=${value}` : []));
  const stdio = [scratchFile(input), scratchFile(), scratchFile()] as const;
  try {
    const argv = [...first, ...command, "--json", ...args];
    const child = execa(program, argv, { cwd, detached: true, reject: false, stdio: stdio as readonly [0, 1, 2] });
    child.unref();
    if (child.pid === undefined) throw await child;
    for (const until = Date.now() + PATIENCE_MS; Date.now() < until; await sleep(POLL_MS)) {
      if (child.exitCode !== null || child.signalCode !== null) return endingOf(textOf(stdio[1]), textOf(stdio[2]));
      const runId = await begun(textOf(stdio[2]));
      if (runId) return runId;
    }
    throw new Error(`process ${child.pid} is still starting; its run will be on the dashboard once it has begun`);
  } finally {
    for (const descriptor of stdio) fs.closeSync(descriptor);
  }
}

function endingOf(stdout: string, stderr: string): string {
  let ending: z.infer<typeof Ending>;
  try {
    ending = Ending.parse(JSON.parse(stdout));
  } catch {
    throw new Error(`twokey ended without a result. ${stderr.slice(-2000).trim()}`);
  }
  if ("error" in ending) throw new UsageError(ending.error.message);
  return ending.runId;
}

/** A file with no name. Unlike a pipe it does not break when the server ends, and it goes when the run does. */
function scratchFile(text = ""): number {
  const file = path.join(os.tmpdir(), `twokey-ui-${randomUUID()}`);
  fs.writeFileSync(file, text, { flag: "wx", mode: 0o600 });
  const descriptor = fs.openSync(file, "r+");
  fs.rmSync(file);
  return descriptor;
}

function textOf(descriptor: number): string {
  const bytes = Buffer.alloc(Math.min(fs.fstatSync(descriptor).size, LARGEST_READ));
  return bytes.toString("utf8", 0, fs.readSync(descriptor, bytes, 0, bytes.length, 0));
}
