import type { VerifyContext } from "../run/context.ts";
import type { Stage } from "../run/stage.ts";
import { artifactRung, deliveryRung, stampArtifacts } from "./artifact.ts";
import { customRung } from "./custom.ts";
import { evidenceRung } from "./evidence.ts";
import { machineRung } from "./machine.ts";
import { metricRung } from "./metric.ts";
import { outputRung } from "./output.ts";
import { probeRung } from "./probe.ts";
import type { StageInput } from "./rung.ts";
import { scopeRung } from "./scope.ts";
import { smokeRung } from "./smoke.ts";
import { tripwireRung } from "./tripwire.ts";

/** The ladder, in order. The tests run between `built` and `tested`, and the held-out tests before `measured`. */
export const RUNGS = {
  change: [scopeRung, deliveryRung, outputRung],
  built: [artifactRung],
  tested: [smokeRung],
  measured: [metricRung, customRung],
  final: [tripwireRung, probeRung, evidenceRung, machineRung],
} as const;

/** To be called before the stage's build. */
export function stageInput(
  context: VerifyContext,
  { session, against, changes }: Pick<Stage, "session" | "against" | "changes">,
): StageInput {
  const { venue } = session;
  const run: StageInput["run"] = (kind, command, options) => session.run({ kind, command, against }, options);
  return { context, venue, against, changes, stamps: stampArtifacts(context.bar, venue.root), run };
}
