import type { Finding, LadderResult, ObjectId, RungResult } from "@twokey/core";
import { firstNotGreen, type Probe } from "@twokey/core/internal";
import type { TreeChange } from "@twokey/workspace";
import type { VerifyContext } from "../run/context.ts";
import type { Execution, ExecutionLimits, RungName, Venue } from "../run/execute.ts";
import type { Climb } from "../run/stage.ts";

/**
 * One step of the ladder, other than the tests. It yields a result for each thing that it judges, and none if the
 * contract does not ask for it. The ladder stops taking them at the first that is not green.
 */
export interface Rung<Input> {
  judge(input: Input): AsyncIterable<RungResult>;
}

/** What a rung is given that only reads the change. */
export interface ChangeInput {
  context: VerifyContext;
  delivered: ObjectId;
  changes: readonly TreeChange[];
}

/** What a rung is given that looks at a built tree, or runs commands on it. */
export interface StageInput {
  context: VerifyContext;
  venue: Venue;
  against: RungResult["against"];
  /** How the delivered tree differs from the start tree. */
  changes: readonly TreeChange[];
  /** Before any work, where a rung that is not meant to be measured yields nothing. */
  isBaseline?: boolean;
  /** When each file of the artifacts was last written, before the build. */
  stamps: ReadonlyMap<string, number>;
  /** The artifacts' files that were there before any work. */
  stale?: readonly string[];
  run(kind: RungName["kind"], command: string, options?: Pick<ExecutionLimits, "onLine">): Promise<Execution>;
}

/** What a rung is given once the tests hold. */
export interface FinalInput {
  climb: Climb;
  /** So far. */
  ladder: LadderResult;
  sealed: ObjectId;
  /** The probes that agents named. */
  appended: readonly Probe[];
  /** For the reviewers. A rung adds to them. */
  findings: Finding[];
}

/** Adds each rung's results to `results`, for as long as all are green. */
export async function climbWhileGreen<Input>(
  results: RungResult[],
  rungs: readonly Rung<Input>[],
  input: Input,
): Promise<RungResult[]> {
  for (const rung of rungs) {
    if (firstNotGreen({ rungs: results })) break;
    for await (const result of rung.judge(input)) {
      results.push(result);
      if (result.status !== "pass") break;
    }
  }
  return results;
}
