import type { RungResult } from "@twokey/core";
import type { Session } from "../bench.ts";
import { toRung } from "./command.ts";

/** A smoke check runs the product and not its tests, so there is no roll to call: exit 0 is all that it owes. */
export async function smokeRung(
  session: Session,
  command: string,
  against: RungResult["against"],
): Promise<RungResult> {
  return toRung(await session.run({ kind: "smoke", command, against }));
}
