import { jsonObjectsIn } from "@twokey/contract/internal";
import type { Probe } from "@twokey/core/internal";
import { namedProbes } from "@twokey/verify/internal";

const LONGEST_SUMMARY = 4000;

/** A worker's last message, fit to be logged and published. Of a long one the end is kept, where its conclusions are. */
export function summaryIn(reply: string, redact: (text: string) => string): string | undefined {
  const text = redact(reply.slice(-4 * LONGEST_SUMMARY)).trim();
  return text.length > LONGEST_SUMMARY ? `…${[...text].slice(1 - LONGEST_SUMMARY).join("")}` : text || undefined;
}

/** The reason with which a reply ends, if it ends by saying that the worker is blocked. */
export function blockedReason(reply: string): string | undefined {
  const lastLine =
    reply
      .replace(/\n```\s{0,10}$/, "")
      .trimEnd()
      .split("\n")
      .at(-1) ?? "";
  const reason = /^[\s*_`>#-]{0,8}BLOCKED[*_`]{0,3}:[*_`]{0,3}(.*)/.exec(lastLine)?.[1];
  return reason === undefined ? undefined : reason.slice(0, 2000).trim().replace(/\*\*$/, "") || "no reason given";
}

/** The mutants that a reply claims the checks kill, one to a line that starts with PROBE. */
export function probesIn(reply: string, commands: readonly string[]): Probe[] | undefined {
  const lines = reply.match(/^[ *`>-]{0,8}PROBE:.*/gm) ?? [];
  return namedProbes(
    lines.flatMap((line) => jsonObjectsIn(line, ["before"])),
    commands,
  );
}
