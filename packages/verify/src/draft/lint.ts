import path from "node:path";
import type { RungResult } from "@twokey/core";
import { type Baseline, checksOf, type Objection, shellWord } from "@twokey/core/internal";
import { invocationOf, runIn } from "@twokey/ecosystems/internal";
import type { Bar } from "../bar.ts";
import { stepsAfterTests, traceOf } from "../outcomes/stops-early.ts";
import type { VerifyContext } from "../run/context.ts";
import { toRung } from "../run/execute.ts";
import { Session } from "../run/session.ts";

// A worker may not edit the contract's files. So one that the project's linter refuses makes a bar that nothing can pass.

const LINTER =
  /^(?:eslint|xo|standard|semistandard|ts-standard|biome|prettier|oxlint|dprint|ruff|flake8|pylint|black|isort|pycodestyle|golangci-lint|staticcheck|rubocop|shellcheck)$/;
const LINT_FINDING =
  /^\s+(?:[✖⚠]\s+)?\d+:\d+\s+(?:error|warning)?|:\d+:\d+:? [A-Z]{1,4}\d{3,4}\b|^[A-Z]{1,4}\d{3,4} |\blint\/\w+|^\[warn\] |[Ww]ould reformat|^Diff in |Formatter would have printed|clippy::/m;
/** What a compiler or a linter says of a test that uses what the goal is yet to bring. */
const AWAITS_THE_GOAL =
  /\berror(?: TS\d+|\[E\d+\])|import\/(?:no-unresolved|named)|no-missing-(?:import|require)|no-unsafe-|no-name-in-module|no-member|import-error|attr-defined|call-arg|undefined|cannot find|could not find|No module named|implicit declaration|does not provide an export/i;
const TEST_FAILURE = /AssertionError|Traceback|^\s+at .*:\d+|\bexpected\b|\bpanicked\b|\bnot ok\b|\bFAIL/im;

/**
 * Objects to a draft whose own files are refused by something that is not a test. A linter that follows the tests was
 * not reached at the baseline, and is run now, in the room as the baseline left it.
 */
export async function objectionsToStyle(context: VerifyContext, { rungs }: Baseline): Promise<Objection[]> {
  const { bar, room } = context;
  if (!bar.contract.files) return [];
  const unreached = room ? await unreachedLinters(bar, rungs) : [];
  const linted: RungResult[] = [];
  if (room && unreached.length > 0) {
    await room.visit(async () => {
      const session = await Session.inRoom(context, room, {});
      for (const command of unreached)
        linted.push(toRung(await session.run({ kind: "command", command, against: "sealed" })));
    });
  }
  return [...rungs, ...linted].flatMap((rung): Objection[] => {
    const paths = blamedFiles(bar, rung);
    return paths.length > 0 ? [{ code: "fails-lint", paths, rung }] : [];
  });
}

function blamedFiles({ contract }: Bar, { kind, status, tests, output }: RungResult): string[] {
  if (status !== "fail" || !/command|build/.test(kind) || tests?.failing.length) return [];
  const text = `${output?.stdout}\n${output?.stderr}`;
  const findings = text.split("\n").filter((line) => LINT_FINDING.test(line));
  const isStyle =
    findings.length > 0
      ? findings.some((line) => !AWAITS_THE_GOAL.test(line))
      : !AWAITS_THE_GOAL.test(text) && !TEST_FAILURE.test(text);
  // A script that a check runs may well print its own name. A linter gives a line with it, or has a look of its own.
  const isNamed = (file: string) =>
    text.includes(findings.length > 0 ? path.posix.basename(file) : `${file}:`) &&
    (findings.length > 0 || !isRun(file));
  const isRun = (file: string) => contract.checks.some((check) => "run" in check && check.run.includes(file));
  return isStyle ? (contract.files ?? []).map((file) => file.path).filter(isNamed) : [];
}

async function unreachedLinters(bar: Bar, rungs: readonly RungResult[]): Promise<string[]> {
  const red = checksOf(bar.contract, "command").filter(({ run }) =>
    rungs.some(({ command, status }) => command === run && status === "fail"),
  );
  const steps = (await Promise.all(red.map(({ run }) => traceOf(bar, run)))).flatMap(stepsAfterTests);
  return steps
    .filter(
      ({ words }) =>
        invocationOf(words).programs.some((program) => LINTER.test(path.posix.basename(program))) ||
        /^cargo (?:fmt|clippy)/.test(words.join(" ")),
    )
    .map(({ words, folder }) =>
      runIn(bar.project.folder, folder, `PATH="$PWD/node_modules/.bin:$PATH" ${words.map(shellWord).join(" ")}`),
    );
}
