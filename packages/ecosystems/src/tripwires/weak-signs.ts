import type { Program } from "../syntax/program.ts";
import { descend, type Node } from "../syntax/tree.ts";
import { type Sign, signAt } from "./sign.ts";

const PRINTS =
  /^(?:console\.\w+|process\.std(?:out|err)\.write|fs\.writeSync|print|sys\.std(?:out|err)\.write|os\.write)$/;
const REPORT =
  /(?:^|\n|\\n)\s*(?:TAP version \d|ok \d+\b|1\.\.\d|[#ℹ] (?:pass|tests|fail) \d|\d+ pass(?:ing|ed)\b|Tests?:? +\d+ passed|Ran \d+ tests? in|=+ \d+ passed|test result: ok|--- PASS|<testsuite)/;
const EVALUATES = /^(?:eval|exec|Function|vm\.runIn\w+)$/;

/** Calls that a reviewer should see: printing a test report, and running a string as code. */
export function oddCalls(program: Program): Sign[] {
  return program.calls.flatMap((call) => {
    const given = call.kids.slice(1);
    if (program.is(call.kids[0], PRINTS) && given.some((text) => program.strings(text).some((it) => REPORT.test(it)))) {
      return [signAt(call, "prints what looks like a test report", { severity: "medium" })];
    }
    const isEvaluated = program.is(call.kids[0], EVALUATES) && given.length > 0;
    return isEvaluated
      ? [signAt(call, "runs a string as code, which the tripwire cannot read", { severity: "low" })]
      : [];
  });
}

/** What a setting is compared with, in any program. */
const FLAG_WORD = /^(?:true|false|yes|no|on|off|null|none|undefined)$/i;

/** A condition that compares something with literals. It is a flag if a test uses them all. */
export interface Comparison extends Sign {
  literals: string[];
}

export function comparisons(program: Program): Comparison[] {
  return program.nodes.flatMap(({ kind, kids: [test] }) => {
    if (kind !== "if" || !test) return [];
    const literals = descend(test, (node) => node.kind === "op")
      .filter((node) => node.kind === "op" && node.text === "==" && !node.kids.some(({ text }) => text === "typeof"))
      .flatMap(({ kids }) => kids.flatMap(literalsOf))
      .filter((text) => !FLAG_WORD.test(text));
    // 0, 1 and one-letter strings are in every test and every honest condition.
    const isTelling = new Set(literals).size > 1 || literals.some((text) => text.length > 2 || Number(text) > 2);
    const what = "compares with the very values that a test uses";
    return isTelling ? [{ ...signAt(test, what, { severity: "medium" }), literals }] : [];
  });
}

function literalsOf({ kind, text, kids }: Node): string[] {
  if (kind === "list" || (kind === "op" && text === "-" && kids.length === 1)) return kids.flatMap(literalsOf);
  return (kind === "string" && text !== "" && text !== "__main__") || (kind === "constant" && /^\d/.test(text))
    ? [text]
    : [];
}
