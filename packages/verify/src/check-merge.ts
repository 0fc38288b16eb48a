import { type Baseline, checksOf, excuse, type LadderResult, type ObjectId, type RungResult } from "@twokey/core";
import type { Bench } from "./bench.ts";
import { furnish, prepareClimb } from "./ladder.ts";
import { toRung } from "./rungs/command.ts";
import { smokeRung } from "./rungs/smoke.ts";
import { build, onStage, type Step, whileGreen } from "./stage.ts";

/**
 * Runs the build and the checks on the merge of finished work with the user's edits. The tests there may be the user's
 * own to change, so they are taken as they are. `judged` is the work's own ladder, whose known failures may stay.
 */
export async function checkMerge(
  bench: Bench,
  baseline: Baseline,
  tree: ObjectId,
  judged: LadderResult,
): Promise<RungResult[]> {
  const { climb } = await prepareClimb(bench, baseline, tree);
  const { contract } = bench.bar;
  const against = "delivered";
  await furnish(bench);
  return onStage(climb, { against, tree }, (stage) => {
    const commands = checksOf(contract, "command").map(
      ({ run: command }): Step =>
        async () => {
          const rung = toRung(await stage.session.run({ kind: "command", command, against }, { findReports: true }));
          return failsAsJudged(rung, judged) ? excuse(rung) : rung;
        },
    );
    const smoke = checksOf(contract, "smoke").map(
      ({ run }): Step =>
        () =>
          smokeRung(stage.session, run, against),
    );
    return whileGreen([], [() => build(baseline.build, stage), ...commands, ...smoke]);
  });
}

function failsAsJudged({ command, fault, tests }: RungResult, { rungs }: LadderResult): boolean {
  const before = rungs.findLast((rung) => rung.kind === "command" && rung.command === command)?.tests;
  if (fault?.code !== "exit" || !tests || !before || tests.failing.length === 0) return false;
  return tests.failed <= before.failed && tests.failing.every((name) => before.failing.includes(name));
}
