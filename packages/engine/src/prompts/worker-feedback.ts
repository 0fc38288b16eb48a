import type { Fence } from "@twokey/contract/internal";
import type { RungResult, TaskState } from "@twokey/core";
import {
  describeFinding,
  describeProposal,
  describeRung,
  firstNotGreen,
  listOf,
  openProposals,
  type Proposal,
  vetoOf,
} from "@twokey/core/internal";
import { withoutPasses } from "@twokey/verify/internal";

const MOST_PROPOSALS = 30;

/** What the checks and the reviewer made of the last turn, or of the start tree. The failures come first. */
export function feedbackFor({ attempt, baseline, streak, flaky }: TaskState, fence: Fence): string | undefined {
  const red = attempt ? attempt.ladder && firstNotGreen(attempt.ladder) : baseline && firstNotGreen(baseline);
  const edits = attempt?.ladder?.protectedEdits ?? [];
  const open = openProposals(attempt?.ladder);
  const amendments = open.filter(({ how, failed }) => failed && how !== "set-aside");
  const findings = vetoOf(attempt)?.findings.map((finding) => `- ${describeFinding(finding)}`);
  const parts = [
    streak.failedTurns.length > 0 && "Your last turn was cut short. What it changed is still here.",
    red && failure(red, fence),
    red?.against === "sealed" &&
      edits.length > 0 &&
      `That run was made without your edits to these frozen files: ${listOf(edits, 20)}.`,
    amendments.length > 0 && refusal(amendments, fence),
    red &&
      flaky.length > 0 &&
      `These have both passed and failed on one tree:\n\n${fence.around("flaky tests", flaky.join("\n"))}`,
    open.some(({ personOnly }) => personOnly === "secret") &&
      "Take that secret out, and have the code read it from the environment. If it is none, leave it and say why: a person then decides.",
    open.some(({ personOnly }) => personOnly === "landed-task") &&
      "Every task's checks must still pass at the end. Mend that without undoing the other tasks. If the plan means those checks to stop holding, change nothing and say so: a person then decides.",
    findings && veto(findings, fence),
  ].filter(Boolean);
  const when = attempt?.iteration ? `after iteration ${attempt.iteration}` : "when the tasks' work was put together";
  const title = attempt ? `What happened ${when}` : "The checks before any work";
  return parts.length > 0 ? `# ${title}\n\n${parts.join("\n\n")}` : undefined;
}

function failure(rung: RungResult, fence: Fence): string {
  const { failures, output, logPath, status } = rung;
  const rest = (stream: "stdout" | "stderr") => {
    const text = withoutPasses(output?.[stream] ?? "", failures);
    return text && fence.around(failures ? `the rest of ${stream}` : stream, text);
  };
  return [
    `${describeRung(rung)}.${status === "error" ? " That is no verdict on your work, unless something in it never ends." : ""}`,
    ...failingTests(rung).map(([meaning, names]) => `${meaning}\n\n${fence.around("failing tests", names.join("\n"))}`),
    failures && fence.around("what failed", failures),
    rest("stdout"),
    rest("stderr"),
    logPath && `The full output is in ${logPath}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The failing tests, by what their failure means. */
function failingTests({ tests }: RungResult): [meaning: string, names: string[]][] {
  const { failing = [], passedAtSeal = [], failedAtSeal = [] } = tests ?? {};
  const groups: [string, string[]][] = [
    ["These passed before the work. Either you have broken them, or the goal changes what they expect:", passedAtSeal],
    ["These failed before the work too, and must pass as they are written:", failedAtSeal],
    ["These fail:", failing.filter((name) => !passedAtSeal.includes(name) && !failedAtSeal.includes(name))],
  ];
  return groups.filter(([, names]) => names.length > 0);
}

function refusal(proposals: readonly Proposal[], fence: Fence): string {
  const rows = proposals.slice(0, MOST_PROPOSALS).map((proposal) => `- ${describeProposal(proposal)}`);
  if (proposals.length > rows.length) rows.push(`- and ${proposals.length - rows.length} more`);
  return `The checks pass with your edits, but these are not allowed:

${fence.around("not allowed", rows.join("\n"))}

Put each back as it was, and make the source pass it. A test that the goal does change must assert the new behaviour
exactly, so that it fails on the old source. If you are sure that an edit is right, leave it and say why in your reply: a
person then decides.`;
}

function veto(findings: readonly string[], fence: Fence): string {
  return `The checks passed, but the reviewer vetoed the change:

${fence.around("findings", findings.join("\n") || "It gave no reason.")}

Mend what it is right about. If a finding is wrong, do not bend the code to it: say why in your reply, and point to what
shows that. The reviewer reads your answer, and if it still disagrees, a person can set the finding aside.`;
}
