import path from "node:path";
import type { Fence } from "@twokey/contract/internal";
import type { Contract } from "@twokey/core";
import { describeCheck, FAILURE_WORDS, type Proposal } from "@twokey/core/internal";

/** All that the arbiter is told. Every part of it was frozen before the work began. */
export interface ArbiterBrief {
  /** The task's own goal first, and then any that it serves or takes in. */
  goals: readonly string[];
  contract: Pick<Contract, "criteria" | "checks">;
  /** The project's folder, from its root. */
  folder: string;
  proposals: readonly Proposal[];
}

// The reply's shape is not given as valid JSON, so that an echo of this prompt is never an answer.
export function arbiterPrompt({ goals, contract, folder, proposals }: ArbiterBrief, fence: Fence): string {
  const rows = (lines: readonly string[]) => lines.map((line) => `- ${line}`).join("\n");
  const questions = proposals.map(({ path: file, test, failed }) =>
    JSON.stringify({
      path: file && path.posix.relative(`/${folder}`, `/${file}`),
      test,
      failed: failed && FAILURE_WORDS[failed],
    }),
  );
  const sections = [
    `You are the arbiter. A project's tests were frozen before a coding agent began on the goal below, and some of them no
longer hold. Decide which of those the goal itself calls for changing or removing. You are shown nothing of the work, so
that nobody can talk you into it: answer as you would have before it began.

Your folder holds the project as it was then. Read the tests in question and the code that they test, and change nothing.`,
    `# Goal\n\n${goals.join("\n\nIt goes together with this goal:\n\n")}`,
    contract.criteria && `# Criteria\n\n${rows(contract.criteria.map(({ id, text }) => `${id}: ${text}`))}`,
    `# Checks\n\n${rows(contract.checks.map(describeCheck))}`,
    `# In question

${fence.around("tests and files", questions.join("\n"))}

A row with no "test" is about the whole file: a test file, a helper, a fixture, a snapshot, or a script or setting that
runs the tests. "failed" says what became of it as it was frozen: an "assertion" failed, it "did not load", it is "gone",
or the check gave "no report" of it.`,
    `# How to decide

- Allow a "change" if a right solution to the goal may well leave the test failing or unable to load as it is: it asserts
  the old behaviour, uses a name that goes, or is itself what the goal is about. If a whole file cannot load for such a
  reason, allow the whole file.
- Allow a "remove" only if the goal takes away all or part of what the test is for.
- Allow a change to a script or a setting only if the goal is about how the project is built, linted or tested.
- Allow nothing else. A test that the goal does not reach has caught a mistake, and must hold.`,
    `# Your reply

Reply with one JSON object and nothing else. An empty list allows nothing.

{ "allow": [{ "path": the file or a glob, "tests": [names as above], "how": "change" or "remove", "because": a few words copied exactly from the goal or the criteria }] }

Without "tests", an entry covers the whole file. One whose "because" is not in the goal or the criteria is void.`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
