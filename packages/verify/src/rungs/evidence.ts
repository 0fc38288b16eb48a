import { refusal } from "../run/execute.ts";
import type { FinalInput, Rung } from "./rung.ts";

/** Where the contract requires it, some check or test must have gone from red to green. */
export const evidenceRung: Rung<FinalInput> = {
  async *judge({ climb, ladder }) {
    if (climb.bar.contract.requireEvidence && ladder.evidence?.level === "reviewed")
      yield refusal({ kind: "evidence", command: "evidence", against: "delivered" }, { code: "no-evidence" });
  },
};
