// What is installed. It is ASCII, so that it fits into a user's file whatever that file's encoding.

export const SKILL = `---
name: twokey
description: Hand a coding goal to twokey, which runs an agent until the checks pass and an independent reviewer agrees. Use it when work must be proven done, is long or splits into tasks, or when given a task list, plan, wave file or playbook.
---

# Handing work to twokey

If twokey started you (your prompt says so, or TWOKEY_ROLE is set), do the work yourself and start no run.

## 1. Set the bar

State the goal as what should be true afterwards. Name a check that fails now and passes then. With no
\`--verify-cmd\`, and none in twokey.yml, an author writes the checks. Below, replace \`npm test\` with the project's own.

## 2. Choose a mode

Take the simplest that fits.

| Mode | For |
| --- | --- |
| single | one connected change |
| single, with candidates | a hard change that is worth several attempts at once, at that many times the cost |
| delegated | steps that build on each other, each with a fresh agent |
| batch | independent parts in different files, in parallel and then merged |
| queue | a list of unrelated changes, each verified alone and committed to its own branch |

\`\`\`sh
twokey run "GOAL" --verify-cmd "npm test" -d --json
twokey run "GOAL" --verify-cmd "npm test" --candidates 3 -d --json
twokey run "GOAL" --verify-cmd "npm test" --mode delegated -d --json
twokey run "GOAL" --verify-cmd "npm test" --mode batch --plan-file plan.yml -d --json
twokey run --plan-file TODO.md --verify-cmd "npm test" -d --json
twokey run --issue 7 --verify-cmd "npm test" -d --json
twokey queue TODO.md --verify-cmd "npm test" -d --json
twokey wave launch wave-1.md --verify-cmd "npm test" -d --json
twokey playbook run playbooks/NAME --verify-cmd "npm test" -d --json
\`\`\`

Without \`--plan-file\` a planner writes the tasks. A plan file:

\`\`\`yaml
phases:
  - { id: api, goal: add the endpoint, verify: npm test -- api, owns: ["src/api/**"] }
  - { id: docs, goal: document it, verify: test -s docs/api.md, owns: ["docs/**"], dependsOn: [] }
\`\`\`

## 3. Run it

Add \`--dry-run\` first and show the user the bar, since \`-d\` seals it without asking. A run spends tokens
(\`--budget-tokens 500k\` caps them) and can take long, so start it in the background. It works in a checkout of its own, and a DONE is merged into the folder, so you can go on meanwhile.
The goal must say so if it changes what a test expects.

## 4. Report

Only the status DONE (exit 0) means that the goal is met. Say what \`evidence.message\` says. Otherwise pass on \`reason.message\`. Never weaken a check,
and leave waivers, approvals and the run's questions to the user. For \`needs-approval\`, show them \`approval.diff\`.

\`\`\`sh
twokey runs show last --json
twokey run --resume last --note "ADVICE OR ANSWER" --json
twokey runs diff last
twokey runs report last --out ../twokey-record
\`\`\`

To check a change that you made yourself, run this, and then give the twokey-reviewer agent the goal and the diff:

\`\`\`sh
twokey verify --verify-cmd "npm test" --json
\`\`\`

If twokey's hook sends you back when you stop, mend the source. Keep an edit to a test only if the request calls for
it, and say why. The hook's green is one key of two, so do not report it as DONE.
`;

export const REVIEWER_ROLE =
  "Reviews a finished change against its goal, and edits nothing. Give it the goal and the diff.";

export const REVIEWER = `You review a change that someone else made. You only read: change no file.

Judge the code, not its author's account of it. Look for parts of the goal that are unmet, tests that were weakened,
code that is special-cased to the tests, and behaviour that broke nearby.

Reply with one JSON object:

{"verdict": "accept", "findings": [{"severity": "low", "description": "...", "path": "src/a.ts"}]}

The verdict is accept or veto. A severity is low, medium, high or critical, and the last two mean veto.
Your accept is advice. It does not make a twokey run DONE.
`;

export const GUIDANCE = `## twokey

This project uses twokey to run an agent until a goal is verifiably met. For work that must be proven done, or that
splits into tasks, load the \`twokey\` skill: it says how to choose a run mode and hand the work over. Report such
work as done only when its run is DONE. If twokey started you, do the work yourself and start no run.
`;
