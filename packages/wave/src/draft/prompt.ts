import type { Fence } from "@twokey/contract/internal";

export const LAST_REQUEST = "End your reply with the whole spec as one JSON object.";

export function draftPrompt(goal: string, refusal: string | undefined, fence: Fence): string {
  return `You are planning a wave: a team of coding agents that work on one goal at the same time. Read the project in this folder, and change nothing.

The goal:
${fence.around("goal", goal)}

How a wave runs:
- Each implementing agent (A1, A2, ...) works in a checkout of its own, and sees no other's work until the end. Split the goal into few parts that do not need each other.
- An agent may change only its "ownedPaths": files, or folders that end in a slash, and no globs. Remember its tests. Agents that share a path take turns.
- Each of its "deliverables" is a file within those paths that it must write or change.
- Its "validationCommand" is run, and must exit 0 with that agent's work alone. Use the project's own test runner.
- An agent with the capability "design" runs before the others.
- Reviewers then close the wave: A8 (integration) and A0 (qa), which each own one markdown report. A9 (documentation) owns the documents that it updates. Add a reviewer with the capability "security-review" if the goal touches untrusted input or secrets.

The spec:
{
  "schemaVersion": 1,
  "title": a few words,
  "commitMessage": one line,
  "agents": [
    {
      "agentId": "A1",
      "title": a few words,
      "primaryGoal": what must be true when it is done,
      "requirements": [one sentence each],
      "requiredContext": [files to read first],
      "ownedPaths": [paths],
      "deliverables": [files],
      "validationCommand": one line of shell,
      "capabilities": [optional names]
    }
  ]
}
${refusal === undefined ? "" : `\nYour last reply could not be used:\n${fence.around("reason", refusal)}\n`}
${LAST_REQUEST}
`;
}
