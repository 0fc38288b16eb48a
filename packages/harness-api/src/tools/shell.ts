import { excerptText, findProgram, type ProcessResult, runProcess } from "@twokey/harness-kit";
import * as z from "zod";
import { defineTool, optional } from "./tool.ts";

const DEFAULT_SECONDS = 120;
const MAX_SECONDS = 1800;
const KEEP = { head: 4 * 1024, tail: 10 * 1024 };

export const shell = defineTool(
  "Run a shell command in the working folder, with no input. Each call is a new shell, and whatever it leaves running is ended.",
  {
    command: z.string().min(1),
    timeout_seconds: optional(z.number().positive(), `Default: ${DEFAULT_SECONDS}. At most ${MAX_SECONDS}`),
  },
  async ({ command, timeout_seconds = DEFAULT_SECONDS }, { cwd, env, signal, sandbox }) => {
    const seconds = Math.min(timeout_seconds, MAX_SECONDS);
    const { end, stdout, stderr } = await runProcess({
      // Models write bash, whatever they are told.
      command: findProgram("bash", { cwd: "/", path: env.PATH }) ?? "/bin/sh",
      args: ["-c", command],
      cwd,
      env,
      signal,
      sandbox,
      timeoutMs: seconds * 1000,
      keep: KEEP,
    });
    const [out, err] = [stdout, stderr].map((stream) => excerptText(stream).trimEnd());
    return [out, err && `[stderr]\n${err}`, `[${ending(end, seconds)}]`].filter(Boolean).join("\n");
  },
);

function ending(end: ProcessResult["end"], seconds: number): string {
  switch (end.kind) {
    case "exited":
      return `exit code ${end.code}`;
    case "signalled":
      return `killed by ${end.signal}`;
    case "timed-out":
      return `ended at its timeout of ${seconds} s`;
    case "cancelled":
      return "ended because the turn was interrupted";
    case "not-started":
      return `did not start: ${end.message}`;
  }
}
