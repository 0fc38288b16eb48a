import type { RungResult } from "@twokey/core";
import type { RungFault } from "@twokey/core/internal";
import { type ExecutionLimits, execute, toRung, type Venue } from "../run/execute.ts";

/**
 * Runs a playbook's script, which is in `file`, in place of a worker's turn. `faultAfter` may find one in a script that
 * exited 0. Throws only when it is cancelled.
 */
export async function runScript(
  file: string,
  place: Pick<Venue, "root" | "folder" | "env" | "sandboxFor" | "mask">,
  limits: ExecutionLimits,
  faultAfter: () => RungFault | undefined,
): Promise<RungResult> {
  const venue: Venue = {
    ...place,
    env: { ...place.env, TWOKEY_SCRIPT: file },
    toVenue: () => 'exec bash "$TWOKEY_SCRIPT"',
    toProject: (text) => text,
    newPaths: async () => [],
  };
  const execution = await execute({ kind: "script", command: "script", against: "delivered" }, venue, limits);
  const rung = toRung(execution, execution.fault ?? faultAfter());
  // A check that hangs gives no verdict, but a script that hangs has not done its work.
  return rung.status === "error" ? { ...rung, status: "fail" } : rung;
}
