import { nearestOf } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import type { CommandLine } from "./command-line.ts";
import { COMMANDS, type CommandName } from "./commands.ts";
import { type OPTIONS, type OptionName, optionOf } from "./table.ts";
import { REPEATABLE, VALUES, type ValueOf } from "./values.ts";

export type Options = { [Name in OptionName]?: ValueOf<(typeof OPTIONS)[Name]["kind"]> };

export function parseOptions(command: CommandName, { flags, unknown, unfinished }: CommandLine): Options {
  const allowed: readonly OptionName[] = COMMANDS[command].options;
  const foreign = [...flags.keys(), ...(unfinished ? [unfinished] : [])].find((name) => !allowed.includes(name));
  const typed = unknown?.replace(/=.*/s, "") ?? (foreign && `--${foreign}`);
  if (typed) {
    const guess = nearestOf(typed.replace(/^-+/, ""), allowed);
    const remedy = guess ? `did you mean --${guess}?` : `\`twokey ${command} --help\` lists the flags`;
    throw new UsageError(`${typed} is not a flag of \`twokey ${command}\`; ${remedy}`);
  }
  if (unfinished)
    throw new UsageError(`--${unfinished} needs a value; write it as --${unfinished} ${optionOf(unfinished).value}`);
  const read = ([name, values]: [OptionName, string[]]) => [
    name,
    readValue(name, REPEATABLE.includes(optionOf(name).kind) ? values : values.at(-1), `--${name}`),
  ];
  return Object.fromEntries([...flags].map(read));
}

/** `place` is how to refer to the value in an error: its flag, or its file, line and key. */
export function readValue(name: OptionName, value: unknown, place: string): Options[OptionName] {
  const { schema, wanted } = VALUES[optionOf(name).kind];
  const { success, data } = schema.safeParse(value);
  if (success) return data;
  // What is not the name of a variable may well be the key itself.
  const shown = optionOf(name).kind === "variable" ? "that" : JSON.stringify(value).slice(0, 60);
  throw new UsageError(`${place} cannot be ${shown}; give ${wanted}`);
}
