import path from "node:path";
import type { ContractSource, PlanSource, TaskList } from "@twokey/contract";
import { asList } from "@twokey/contract/internal";

/** A list has nothing left to do, which is no error. */
export class NothingToDo extends Error {
  constructor(source: string) {
    super(`${source} has nothing left to do.`);
  }
}

/** The run that works a list off. Each task is held to the list's own commands, or else to the run's. */
export function runOfList(
  list: TaskList,
  file: string,
  contract: ContractSource,
): { plan: PlanSource; contract: ContractSource } {
  if (list.items.length === 0) throw new NothingToDo(file);
  const given = asList(contract.checks);
  const commands = given.filter((check) => typeof check === "string");
  const verify = list.checks.length > 0 ? list.checks : commands;
  const titles = list.items.map(({ goal }) => `- ${goal.split("\n")[0]}`);
  return {
    plan: list.items.map((item) => ({ ...item, verify })),
    contract: {
      ...contract,
      goal: contract.goal ?? list.goal ?? `Do what is left of ${path.basename(file)}\n\n${titles.join("\n")}`,
      checks: [...given, ...list.checks.filter((check) => !commands.includes(check))],
    },
  };
}
