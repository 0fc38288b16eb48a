import { excerptText, runProcess } from "@twokey/process";
import { Secrets } from "@twokey/workspace/internal";

const TIMEOUT_MS = 5 * 60_000;
/** A list of issues is read whole. */
const KEEP = { head: 16 * 1024 * 1024, tail: 1024 };

/** Runs git or `gh` under the user's own configuration and login, but with nobody to answer a prompt. */
export async function call(
  cwd: string,
  command: string,
  args: readonly string[],
  signal?: AbortSignal,
): Promise<{ stdout: string; fault?: string }> {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: "0", GH_PROMPT_DISABLED: "1" };
  const { end, stdout, stderr } = await runProcess({
    command,
    args,
    cwd,
    env,
    signal,
    timeoutMs: TIMEOUT_MS,
    keep: KEEP,
  });
  const complaint = Secrets.ofEnv().redact(excerptText(stderr)).trim().slice(0, 1000);
  const ending = end.kind === "exited" ? `exit code ${end.code}` : end.kind;
  const fault = end.kind === "exited" && end.code === 0 ? undefined : complaint || ending;
  return { stdout: excerptText(stdout).trim(), fault };
}
