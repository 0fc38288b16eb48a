import type { LadderResult, ObjectId, RungResult } from "@twokey/core";
import { type Baseline, checksOf, excuse } from "@twokey/core/internal";
import type { VerifyContext } from "../run/context.ts";
import { toRung } from "../run/execute.ts";
import { build, onStage } from "../run/stage.ts";
import { climbWhileGreen, type Rung, type StageInput } from "../rungs/rung.ts";
import { RUNGS, stageInput } from "../rungs/rungs.ts";
import { populate, prepareClimb } from "./ladder.ts";

/**
 * Runs the build and the checks on the merge of finished work with the user's edits. The tests there may be the user's
 * own to change, so they are taken as they are. `judged` is the work's own ladder, whose known failures may stay.
 */
export async function checkMerge(
  context: VerifyContext,
  baseline: Baseline,
  tree: ObjectId,
  judged: LadderResult,
): Promise<RungResult[]> {
  const { climb } = await prepareClimb(context, baseline, tree);
  const { contract } = context.bar;
  const against = "delivered";
  await populate(context);
  return onStage(climb, { against, tree }, async (stage) => {
    const input = stageInput(context, stage);
    const commands: Rung<StageInput> = {
      async *judge() {
        for (const { run: command } of checksOf(contract, "command")) {
          const rung = toRung(await stage.session.run({ kind: "command", command, against }, { findReports: true }));
          yield failsAsJudged(rung, judged) ? excuse(rung) : rung;
        }
      },
    };
    return climbWhileGreen(await build(baseline.build, stage), [commands, ...RUNGS.tested], input);
  });
}

function failsAsJudged({ command, fault, tests }: RungResult, { rungs }: LadderResult): boolean {
  const before = rungs.findLast((rung) => rung.kind === "command" && rung.command === command)?.tests;
  if (fault?.code !== "exit" || !tests || !before || tests.failing.length === 0) return false;
  return tests.failed <= before.failed && tests.failing.every((name) => before.failing.includes(name));
}
