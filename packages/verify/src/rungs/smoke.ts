import { checksOf } from "@twokey/core/internal";
import { toRung } from "../run/execute.ts";
import type { Rung, StageInput } from "./rung.ts";

/** A smoke check runs the product and not its tests, so there is no roll to call: exit 0 is all that it owes. */
export const smokeRung: Rung<StageInput> = {
  async *judge({ context, run }) {
    for (const check of checksOf(context.bar.contract, "smoke")) yield toRung(await run("smoke", check.run));
  },
};
