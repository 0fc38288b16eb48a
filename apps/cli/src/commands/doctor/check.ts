import os from "node:os";
import { excerptText, runProcess } from "@twokey/process";

const PROBE_TIMEOUT_MS = 20_000;

/** One finding of `twokey doctor`. Only `fail` means that a run could not work. */
export interface Check {
  name: string;
  status: "ok" | "info" | "warn" | "fail";
  detail: string;
  fix?: string;
}

/** Runs a program away from the project, so that none of its settings load. `code` is absent if it did not exit. */
export async function probe(command: string, args: readonly string[]): Promise<{ code?: number; output: string }> {
  const where = { cwd: os.tmpdir(), env: process.env, timeoutMs: PROBE_TIMEOUT_MS };
  const { end, stdout, stderr } = await runProcess({ command, args, ...where });
  return {
    code: end.kind === "exited" ? end.code : undefined,
    output: `${excerptText(stdout)}\n${excerptText(stderr)}`.trim(),
  };
}

export async function versionOf(command: string): Promise<string | undefined> {
  const { code, output } = await probe(command, ["--version"]);
  return code === 0 ? /\d+\.\d+\.\d+/.exec(output)?.[0] : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** twokey's errors give the cause, and then the remedy after a semicolon or a colon. */
export function fromProblem(problem: string, otherwise: string): Pick<Check, "detail" | "fix"> {
  const [, detail, fix] =
    /^(.*?); (.*)$/s.exec(problem) ?? /^(.*?): ((?:install|upgrade|set) .*)$/s.exec(problem) ?? [];
  return { detail: detail ?? problem, fix: fix ?? otherwise };
}
