import type { VerifyResult } from "@twokey/engine";
import { describeFinding } from "@twokey/verify";
import { formatDuration, oneLine, plain } from "../../terminal/text.ts";
import { describeBase, evidenceOf, verdictOf } from "./summary.ts";

/** For a job summary or a comment. Names and output come from the change, so none of it may be read as markup. */
export function markdownOf(result: VerifyResult): string {
  const { status, base, checks, flags, notes } = result;
  const rows = checks.map(
    (check) => `| ${check.status} | ${check.kind} | ${inert(check.message)} | ${formatDuration(check.durationMs)} |`,
  );
  const blocks = [
    `## twokey verify: ${status}`,
    inert(verdictOf(result)),
    base && `Base: ${inert(describeBase(base))}`,
    rows.length > 0 && ["| Result | Rung | Evidence | Time |", "| --- | --- | --- | --- |", ...rows].join("\n"),
    ...checks.filter((check) => check.status !== "pass").map((check) => fenced(evidenceOf(check))),
    section("Flags", flags.map(describeFinding)),
    section(
      "Beware",
      notes.map(({ message }) => message),
    ),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

export function section(title: string, items: readonly string[]): string {
  return items.length > 0 ? [`### ${title}`, "", ...items.map((item) => `- ${inert(item)}`)].join("\n") : "";
}

/** Code spans are kept, and all markup outside them is escaped. A bar would end a table's cell even inside one. */
export function inert(text: string): string {
  return oneLine(text).replace(/`[^`|]+`(?!`)|[\\`*_[\]<>|&~#!]/g, (part) => (part.length > 1 ? part : `\\${part}`));
}

export function fenced(text: string): string {
  const longest = (plain(text).match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return text && `${fence}text\n${plain(text)}\n${fence}`;
}
