import { describeFinding } from "@twokey/core/internal";
import { plain } from "@twokey/runs/internal";
import type { VerifyResult } from "@twokey/verify";
import { describeBase, evidenceOf } from "./summary.ts";

interface Case {
  kind: string;
  name: string;
  ms?: number;
  outcome?: { tag: "failure" | "error" | "skipped"; message: string; text?: string };
}

/** One test case for each rung, and one for a verdict that no rung accounts for. */
export function junitOf(result: VerifyResult): string {
  const cases = casesOf(result);
  const count = (tag: string) => cases.filter(({ outcome }) => outcome?.tag === tag).length;
  const totals = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  const remarks = [
    ...(result.base ? [`Base: ${describeBase(result.base)}`] : []),
    ...result.flags.map(describeFinding),
    ...result.notes.map(({ message }) => message),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="twokey verify" ${totals} skipped="${count("skipped")}">`,
    ...cases.map((one) => `    ${elementOf(one)}`),
    `    <system-out>${escaped(remarks.join("\n"))}</system-out>`,
    "  </testsuite>",
    "</testsuites>",
    "",
  ].join("\n");
}

function casesOf({ checks, reason, notes }: VerifyResult): Case[] {
  const cases = checks.map((check, index): Case => {
    const { kind, command, against, status, durationMs: ms, message } = check;
    const name = `${index + 1}. ${command}${against === "delivered" ? " (tests as delivered)" : ""}`;
    if (status === "pass") return { kind, name, ms };
    return {
      kind,
      name,
      ms,
      outcome: { tag: status === "fail" ? "failure" : "error", message, text: evidenceOf(check) },
    };
  });
  if (reason && cases.every(({ outcome }) => !outcome)) {
    const tag = reason.code === "interrupted" ? "error" : "failure";
    cases.push({ kind: "verdict", name: reason.code, outcome: { tag, message: reason.message } });
  }
  const skipped = notes.find(({ code }) => code === "holdout-skipped");
  if (!skipped) return cases;
  return [...cases, { kind: "holdout", name: "held-out files", outcome: { tag: "skipped", message: skipped.message } }];
}

function elementOf({ kind, name, ms = 0, outcome }: Case): string {
  const opening = `<testcase classname="twokey.${kind}" name="${escaped(name)}" time="${(ms / 1000).toFixed(3)}"`;
  if (!outcome) return `${opening}/>`;
  const { tag, message, text = "" } = outcome;
  return `${opening}><${tag} message="${escaped(message)}">${escaped(text)}</${tag}></testcase>`;
}

/** XML cannot hold control characters or lone surrogates, even as references. */
function escaped(text: string): string {
  return plain(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}
