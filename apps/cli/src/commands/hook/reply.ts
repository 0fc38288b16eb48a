import { clip, listOf, type Proposal } from "@twokey/core/internal";
import { oneLine, plain } from "@twokey/runs/internal";
import type { SessionCheck, VerifyResult } from "@twokey/verify";
import { MOST_BLOCKS } from "@twokey/verify/internal";

/** `reason` goes to the agent, and `systemMessage` to the person. */
export type HookReply = { decision: "block"; reason: string } | { systemMessage: string };

const LONGEST_OUTPUT = 6000;
const MOST_NAMED = 20;

export function replyFor(check: SessionCheck): HookReply | undefined {
  const tell = (text: string) => ({ systemMessage: `twokey: ${text}` });
  if (!("result" in check))
    return check.outcome === "still-red" ? tell("nothing has changed, so the checks are still red.") : undefined;
  const { result } = check;
  const edits = listOf((result.approval?.proposals ?? []).map(editOf), MOST_NAMED);
  switch (check.outcome) {
    case "blocked":
      return { decision: "block", reason: result.approval ? refusal(result) : failure(result) };
    case "green":
      return tell(`${greenOf(result)} That is one key of two: no reviewer has read the change.`);
    case "stood-by":
      return tell(`the checks pass only with these changes, which the agent stands by, so read them: ${edits}.`);
    case "red-before":
      return tell(`${result.reason?.message} It did before this session too, so it says nothing of the change.`);
    case "gave-up": {
      const red =
        edits ||
        listOf(
          result.checks.flatMap(({ tests }) => tests?.failing ?? []),
          MOST_NAMED,
        );
      return tell(
        `the agent was sent back ${MOST_BLOCKS} times, and this is still red: ${red || result.reason?.message}`,
      );
    }
    case "unjudged":
      return tell(`the change is NOT checked. ${result.reason?.message}`);
  }
}

function greenOf({ amendments }: VerifyResult): string {
  const old = amendments.flatMap(({ how, tests }) => (how === "set-aside" ? tests : []));
  if (old.length === 0) return "the checks are green in a clean room.";
  return `nothing new is red in a clean room. These failed before the session, and still do: ${listOf(old, MOST_NAMED)}.`;
}

function failure({ checks, reason }: VerifyResult): string {
  const rung = checks.find(({ status }) => status !== "pass");
  const { failures, output, tests } = rung ?? {};
  const printed = failures || `${output?.stdout ?? ""}\n${output?.stderr ?? ""}`.trim().slice(-LONGEST_OUTPUT);
  return [
    tests?.failing.length && `Failing: ${listOf(tests.failing, MOST_NAMED)}`,
    clip(plain(printed), LONGEST_OUTPUT),
    `twokey ran the checks in a clean room${rung?.against === "sealed" ? ", with the tests as they were when this session began" : ""}: ${reason?.message}`,
    "Mend the cause before you stop. Do not weaken, skip or remove a test for it.",
    rung?.logPath && `The full output is in ${rung.logPath}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function refusal(result: VerifyResult): string {
  const rows = (result.approval?.proposals ?? []).slice(0, MOST_NAMED).map((proposal) => `- ${editOf(proposal)}`);
  const failures = result.checks.find((rung) => rung.failures)?.failures ?? "";
  return [
    clip(plain(failures), LONGEST_OUTPUT),
    `twokey ran the checks in a clean room, and they pass only with these changes:\n${rows.join("\n")}`,
    "Put each back, and make the source pass. If the request does call for the change, keep it and say why: the user is then shown it.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

function editOf({ path: file, test, how }: Proposal): string {
  const deed = {
    change: "changed",
    loosen: "loosened",
    remove: "removed",
    "set-aside": "edited, and still fails",
    add: "given a secret",
  }[how];
  return oneLine(`${test && test !== file ? `"${test}" in ` : ""}${file} is ${deed}`);
}
