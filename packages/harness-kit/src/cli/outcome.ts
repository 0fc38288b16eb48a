import { type Excerpt, excerptText, type ProcessResult } from "@twokey/process";
import type { Codec, TurnResult } from "./codec.ts";

const LAST_WORDS_LENGTH = 1000;

/** How a turn ended, given how its process did and the result that the CLI printed, if any. */
export function settle(codec: Codec, ran: ProcessResult, printed: TurnResult | undefined): TurnResult {
  const { end } = ran;
  if (end.kind === "cancelled") return { status: "cancelled" };
  // The CLI's own words say more than an exit code, and some CLIs exit 0 after an error.
  if (printed && printed.status !== "completed") return printed;
  if (end.kind === "timed-out") return { status: "timed-out", limit: end.limit };
  if (end.kind === "not-started") return { status: "crashed", detail: end.message };
  if (end.kind === "signalled") return crash(`${codec.name} was killed by ${end.signal}`, ran);
  if (end.code !== 0) return crash(`${codec.name} exited with code ${end.code}`, ran);
  if (!codec.decoder) return { status: "completed", reply: excerptText(ran.stdout) };
  return printed ?? crash(`${codec.name} exited without reporting a result`, ran);
}

function crash(summary: string, { stdout, stderr }: ProcessResult): TurnResult {
  const lines = [summary, ...lastWords("stderr", stderr), ...lastWords("stdout", stdout)];
  return { status: "crashed", detail: lines.join("\n") };
}

function lastWords(stream: string, output: Excerpt): string[] {
  const text = excerptText(output).trim();
  if (text === "") return [];
  return [`${stream}: ${text.length > LAST_WORDS_LENGTH ? `…${text.slice(-LAST_WORDS_LENGTH)}` : text}`];
}
