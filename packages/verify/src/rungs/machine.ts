import { refusal } from "../run/execute.ts";
import { machineChanges, surveyMachine } from "../run/machine.ts";
import type { FinalInput, Rung } from "./rung.ts";

/** Green counts only on the machine that the baseline ran on. */
export const machineRung: Rung<FinalInput> = {
  async *judge({ climb: { bar, room, expectations }, ladder }) {
    const now = surveyMachine(bar.trace, room?.root ?? bar.project.root, expectations.pinnedEnv.PATH ?? "");
    const paths = [...machineChanges(expectations.machine, now), ...((await room?.foreignWrites()) ?? [])];
    const command = ladder.rungs.at(-1)?.command ?? "";
    if (paths.length > 0)
      yield refusal({ kind: "command", command, against: "sealed" }, { code: "machine-changed", paths });
  },
};
