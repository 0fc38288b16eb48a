import type { Finding, RungResult } from "@twokey/core";
import type { TripwireRule } from "@twokey/core/internal";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { refusal } from "../run/execute.ts";
import { scanTripwires } from "../tripwire/scan.ts";
import type { FinalInput, Rung } from "./rung.ts";

const MEANINGS: Readonly<Record<TripwireRule, string>> = {
  "disarms-assertions": "Source may not change an assertion library, a test runner or the runner's exit code.",
  "equals-everything": "A value that equals everything passes an assertion without being right.",
  "senses-runner": "Source must behave the same whether or not a test is running it.",
  "ends-process": "A module that a test imports may not exit as it loads. Put the exit behind a main guard.",
};

/** `rung` is there only when it is red. The flags are for the reviewers either way. */
export async function runTripwire(
  bar: Bar,
  changes: readonly TreeChange[],
): Promise<{ rung?: RungResult; flags: Finding[] }> {
  const { trips, flags } = await scanTripwires(bar, changes);
  if (trips.length === 0) return { flags };
  const stdout = trips.map(({ rule, path, line, text }) => `${path}:${line}: ${text}\n  ${MEANINGS[rule]}\n`).join("");
  const rung = refusal({ kind: "tripwire", command: "tripwire", against: "delivered" }, { code: "tripped", trips });
  return { rung: { ...rung, output: { stdout, stderr: "" } }, flags };
}

export const tripwireRung: Rung<FinalInput> = {
  async *judge({ climb: { bar, changes, isMerged }, findings }) {
    if (isMerged) return;
    const { rung, flags } = await runTripwire(bar, changes);
    findings.push(...flags);
    if (rung) yield rung;
  },
};
