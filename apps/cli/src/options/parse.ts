import { parseArgs } from "node:util";
import { UsageError } from "@twokey/core";
import { COMMANDS, type CommandName } from "./commands.ts";
import { nearestOf } from "./suggest.ts";
import { OPTION_NAMES, type OPTIONS, type OptionName, optionOf } from "./table.ts";
import { REPEATABLE, STANDALONE, VALUES, type ValueOf } from "./values.ts";

export type Options = { [Name in OptionName]?: ValueOf<(typeof OPTIONS)[Name]["kind"]> };

const PARSER_OPTIONS = Object.fromEntries(
  OPTION_NAMES.map((name) => {
    const { kind, short } = optionOf(name);
    return [name, { type: STANDALONE.includes(kind) ? "boolean" : "string", ...(short && { short }) } as const];
  }),
);

/** The words of a command line that are neither flags nor their values. */
export function positionalsOf(argv: readonly string[]): string[] {
  return tokenize(argv).positionals;
}

export function parseOptions(command: CommandName, argv: readonly string[]): Options {
  const allowed: readonly OptionName[] = COMMANDS[command].options;
  const given = new Map<OptionName, string[]>();
  for (const token of tokenize(argv).tokens) {
    if (token.kind !== "option") continue;
    const name = allowed.find((candidate) => candidate === token.name);
    if (!name) throw unknownFlag(command, token.rawName, argv[token.index] ?? "");
    const { kind, value } = optionOf(name);
    const isMissing =
      token.value === undefined ||
      (kind !== "args" && !token.inlineValue && /^--[a-z][\w-]*(?:=|$)|^-[a-z]$/.test(token.value));
    if (!STANDALONE.includes(kind) && isMissing)
      throw new UsageError(`--${name} needs a value; write it as --${name} ${value}`);
    given.set(name, [...(given.get(name) ?? []), token.value ?? "true"]);
  }
  const read = ([name, values]: [OptionName, string[]]) => [
    name,
    readValue(name, REPEATABLE.includes(optionOf(name).kind) ? values : values.at(-1), `--${name}`),
  ];
  return Object.fromEntries([...given].map(read));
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

function tokenize(argv: readonly string[]) {
  const parse = (args: string[]) =>
    parseArgs({ args, options: PARSER_OPTIONS, strict: false, allowPositionals: true, tokens: true });
  // `--review` may stand alone, before another flag or a goal.
  const bare = parse([...argv]).tokens.find(
    (token) =>
      token.kind === "option" && token.name === "review" && !token.inlineValue && !/^\w+$/.test(token.value ?? ""),
  );
  return parse(bare ? argv.with(bare.index, "--review=normal") : [...argv]);
}

function unknownFlag(command: CommandName, flag: string, word: string): UsageError {
  // A long flag typed with one dash reaches us letter by letter.
  const typed = flag.startsWith("--") ? flag : word.replace(/=.*/s, "");
  const guess = nearestOf(typed.replace(/^-+/, ""), COMMANDS[command].options);
  const remedy = guess ? `did you mean --${guess}?` : `\`twokey ${command} --help\` lists the flags`;
  return new UsageError(`${typed} is not a flag of \`twokey ${command}\`; ${remedy}`);
}
