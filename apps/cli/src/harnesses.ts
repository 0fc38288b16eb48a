import { type AgentSpec, UsageError } from "@twokey/core";
import { claudeHarness } from "@twokey/harness-claude";
import { commandHarness } from "@twokey/harness-command";
import type { Harness } from "@twokey/harness-kit";
import { nearestOf } from "./options/suggest.ts";

const BUILT_IN = new Map<string, (spec: AgentSpec) => Harness>([
  ["claude", () => claudeHarness()],
  [
    "command",
    ({ command }) => {
      if (command === undefined) throw new UsageError("the command harness has no program to run; add --agent-cmd CMD");
      return commandHarness(command);
    },
  ],
]);

export function harnessFor(spec: AgentSpec): Harness {
  const create = BUILT_IN.get(spec.harness);
  if (create) return create(spec);
  const names = [...BUILT_IN.keys()];
  const guess = nearestOf(spec.harness, names);
  throw new UsageError(
    `there is no harness "${spec.harness}"; ${guess ? `did you mean ${guess}? There are` : "there are"} ${names.join(" and ")}`,
  );
}
