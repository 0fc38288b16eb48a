import type { Check } from "@twokey/core";
import { type KeyPath, SourceFault } from "./faults.ts";
import { asList, type ContractSource } from "./source.ts";
import { didYouMean } from "./text/suggest.ts";
import { command, filled, innerPath, plainText, withPlainLines } from "./values.ts";

type CheckSource = Exclude<Exclude<ContractSource["checks"], readonly unknown[]>, string>;

/** The checks in their order, each once. `criteria` are the ids that they may cover. */
export function compileChecks(source: ContractSource, criteria: readonly string[]): Check[] {
  const given = asList(source.checks).map((check): CheckSource => (typeof check === "string" ? { run: check } : check));
  const firstCommand = given.flatMap((check) =>
    check.kind === undefined || check.kind === "command" ? check.run : [],
  )[0];
  const known = new Set(criteria);
  const checks = new Map<string, { check: Check; covers: Set<string> }>();
  for (const [index, check] of given.entries()) {
    const keys = ["checks", index];
    const compiled = compileCheck(check, keys, firstCommand);
    const key = JSON.stringify(compiled);
    const covers = asList(check.covers).map(plainText);
    const unknown = covers.find((id) => !known.has(id));
    if (unknown !== undefined) {
      const remedy = criteria.length > 0 ? didYouMean(unknown, criteria) : "list it under criteria";
      throw new SourceFault([...keys, "covers"], `no criterion has the id "${unknown}"; ${remedy}`);
    }
    const entry = checks.get(key) ?? { check: compiled, covers: new Set() };
    for (const id of covers) entry.covers.add(id);
    checks.set(key, entry);
  }
  return [...checks.values()].map(({ check, covers }) =>
    covers.size > 0 ? { ...check, covers: [...covers].sort() } : check,
  );
}

function compileCheck(check: CheckSource, keys: KeyPath, firstCommand: string | undefined): Check {
  const runOf = (run: string) => command(run, [...keys, "run"], "a check");
  switch (check.kind) {
    case undefined:
    case "command":
      return { kind: "command", run: runOf(check.run) };
    case "artifact":
      return { kind: "artifact", path: innerPath(check.path, [...keys, "path"]) };
    case "custom":
      return { kind: "custom", name: filled(check.name, [...keys, "name"], "a rung's name"), with: check.with };
    case "metric": {
      const { min, max } = check;
      if (min === undefined && max === undefined)
        throw new SourceFault(keys, "a metric has no bound, so it could not fail; add min, max or both");
      if (min !== undefined && max !== undefined && min > max)
        throw new SourceFault([...keys, "min"], `no number is at least ${min} and at most ${max}; swap them`);
      return { kind: "metric", run: runOf(check.run), min, max };
    }
    case "probe": {
      const [before, after, run] = [
        withPlainLines(check.before),
        withPlainLines(check.after),
        check.run ?? firstCommand,
      ];
      if (before.trim() === "" || before === after)
        throw new SourceFault(
          [...keys, "before"],
          "a probe changes nothing; give the text to replace as before, and another as after",
        );
      if (run === undefined) throw new SourceFault(keys, "a probe has no command that should fail; add run");
      return { kind: "probe", file: innerPath(check.file, [...keys, "file"]), before, after, run: runOf(run) };
    }
    default: {
      const { covers: _, ...given } = check;
      return { ...given, run: runOf(given.run) };
    }
  }
}
