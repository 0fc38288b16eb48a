import type { ContractSource } from "@twokey/contract";
import { asList } from "@twokey/contract/internal";
import type { Check } from "@twokey/core";
import type { WaveDocument } from "../document.ts";
import { fault, placed } from "../fault.ts";
import { deliversOf } from "../ownership.ts";
import type { Compilation } from "./compilation.ts";
import type { Gate } from "./gates.ts";
import type { Member } from "./roles.ts";

/** What a wave adds to the run's own contract. */
export interface WaveBar {
  goal: string;
  checks: Check[];
  criteria: { id: string; text: string }[];
  gates: Gate[];
  vars: Record<string, string>;
  rubric?: string;
}

/** The user's contract with the wave's bar in it. Their gates come before the last, and one of the same name joins ours. */
export function withBar(given: ContractSource, bar: WaveBar): ContractSource {
  const theirs = asList(given.gates).map((gate): Gate => (typeof gate === "string" ? { name: gate } : gate));
  const ours = bar.gates.map(({ name, rubric }) => ({
    name,
    rubric: joined(rubric, theirs.find((gate) => gate.name === name)?.rubric),
  }));
  const others = theirs.filter(({ name }) => !ours.some((gate) => gate.name === name));
  const criteria = asList(given.criteria);
  const isGiven = (id: string) => criteria.some((one) => typeof one !== "string" && one.id === id);
  return {
    ...given,
    goal: bar.goal,
    checks: [...asList(given.checks), ...bar.checks],
    criteria: [...criteria, ...bar.criteria.filter(({ id }) => !isGiven(id))],
    gates: [...ours.slice(0, -1), ...others, ...ours.slice(-1)],
    vars: { ...bar.vars, ...given.vars },
    rubric: joined(given.rubric, bar.rubric),
  };
}

/** Whether the user gave a check that runs something. A wave is never sealed on its own word, or on files alone. */
export function hasOwnCheck({ checks }: ContractSource): boolean {
  return asList(checks).some((check) => typeof check === "string" || check.kind !== "artifact");
}

/** A promotion is shown by the commands and the deliveries of the tasks that list its component. */
export function promotionsOf(tasks: readonly Member[], compilation: Compilation): Pick<WaveBar, "checks" | "criteria"> {
  const { document, warnings } = compilation;
  const checks = document.promotions.flatMap(({ id, at }) => {
    const owners = tasks.filter(({ components }) => components.some(({ text }) => text === id));
    const own = owners.flatMap((task): Check[] => [
      ...task.validation.map((run) => ({ kind: "command" as const, run, covers: [id] })),
      ...deliversOf(task).map((path) => ({ kind: "artifact" as const, path, covers: [id] })),
    ]);
    if (own.length === 0)
      warnings.add(
        placed(at, `no task that lists ${id} has a Validation command or a deliverable to show its promotion`),
      );
    return own;
  });
  for (const line of tasks.flatMap(({ components }) => components)) {
    if (!document.promotions.some(({ id }) => id === line.text))
      warnings.add(placed(line, `${line.text} is not under "Component promotions", so it is no criterion`));
  }
  return { checks, criteria: document.promotions.map(({ id, level }) => ({ id, text: `reaches the level ${level}` })) };
}

export function defaultEnvironment({ environments }: WaveDocument): WaveDocument["environments"][number] | undefined {
  const [first, second] = environments.filter(({ isDefault }) => isDefault);
  if (second) throw fault(second.at, `${first?.id} is the default environment already; keep one`);
  return first ?? environments[0];
}

export function variablesOf(document: WaveDocument): Record<string, string> {
  const usual = defaultEnvironment(document);
  if (!usual) return {};
  const vars: Record<string, string> = { TWOKEY_DEPLOY_ENV: usual.id, TWOKEY_DEPLOY_KIND: usual.kind };
  for (const { id, kind, at } of document.environments) {
    const name = `TWOKEY_DEPLOY_KIND_${id.toUpperCase().replace(/\W/g, "_")}`;
    if (name in vars) throw fault(at, `${id} and another environment would both be ${name}; rename one`);
    vars[name] = kind;
  }
  return vars;
}

function joined(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join("\n\n") || undefined;
}
