import { slotsOf } from "@twokey/core/internal";
import { type Block, code, facts, section, table } from "../markdown.ts";
import type { RunRecord } from "../run-record.ts";

const LONGEST_GOAL = 100;

export function planPage({ state, result }: RunRecord): Block[] {
  const { planning, settings } = state;
  const plan = planning?.plan;
  const spawned = state.tasks.filter(({ origin }) => origin);
  const rows = [
    ...(plan?.tasks ?? []),
    ...spawned.map(({ id, dependsOn, scope, contract }) => ({ id, dependsOn, owns: scope?.owns, goal: contract.goal })),
  ].map(({ id, goal, dependsOn, owns = [] }) => [
    code(id),
    gist(goal),
    code(...dependsOn),
    code(...owns) || "anything",
  ]);
  const slots = slotsOf(settings);
  const absent = planning ? "No plan has been written." : "There is no plan: the run is one task, `main`.";
  return [
    ...section(
      "Summary",
      [
        plan &&
          facts({
            Source: plan.wave
              ? `the wave file ${code(plan.wave.file)}, ${plan.wave.title}`
              : plan.playbook
                ? `the playbook ${code(plan.playbook.name)}`
                : planning.hasPlanner
                  ? "a planner"
                  : "the operator",
            Seal: planning.planHash ? code(planning.planHash) : "not sealed",
            Schedule: `${slots === 1 ? "one task at a time" : `up to ${slots} tasks at once`}, then acceptance (\`main\`)`,
          }),
      ],
      absent,
    ),
    ...section("Proposed Approach", [table(["Task", "Goal", "After", "Owns"], rows)]),
    ...section("Test Strategy", [
      plan && "Each task must pass its own checks before it lands, and acceptance judges the merged tree.",
      result.contract?.inPlace
        ? "The checks run in the user's own folder."
        : "The checks run in a clean room, with the protected files as they were at Seal.",
    ]),
    ...section("Rollback / Recovery", [
      result.snapshots
        ? `The start tree ${code(result.snapshots.start)} is kept in the git directory that \`twokey runs show ${state.runId} --json\` gives as \`snapshots.gitDir\`.`
        : "No work has begun, so there is nothing to take back.",
    ]),
  ];
}

function gist(goal: string): string {
  const [first = ""] = goal.trim().split("\n");
  return first.length > LONGEST_GOAL ? `${first.slice(0, LONGEST_GOAL)}…` : first;
}
