import { Command } from "commander";
import { OPTION_NAMES, type OptionName, optionOf, STANDALONE } from "./table.ts";

/** What was typed, before the command and its values are checked. */
export interface CommandLine {
  /** The words that are neither flags nor their values. */
  words: string[];
  flags: Map<OptionName, string[]>;
  /** The first flag that no command has. */
  unknown?: string;
  /** The first flag that lacks its value. */
  unfinished?: OptionName;
  wantsHelp: boolean;
  wantsVersion: boolean;
}

const LIKE_A_FLAG = /^--[a-z][\w-]*(?:=|$)|^-[a-z]$/;

/** Flags may come before the command's name, so one parser knows them all. */
export function readCommandLine(argv: readonly string[]): CommandLine {
  const flags = new Map<OptionName, string[]>();
  const parser = new Command().helpOption(false).option("-h, --help").option("-V, --version");
  for (const name of OPTION_NAMES)
    parser.option(`--${name} <value>`, "", (value) => void flags.set(name, [...(flags.get(name) ?? []), value]));

  const { spelled, unfinished } = spellOut(argv);
  const { operands: words, unknown } = parser.parseOptions(spelled);
  const { help = false, version = false } = parser.opts<{ help?: boolean; version?: boolean }>();
  const isHelp = words[0] === "help";
  return {
    words: words.slice(isHelp ? 1 : 0),
    flags,
    unknown: unknown[0],
    unfinished,
    wantsHelp: help || isHelp || argv.length === 0,
    wantsVersion: version || argv[0] === "-v",
  };
}

/** Joins each flag to its value. Left to commander, `--sandbox` and `--review` would take a goal for theirs. */
function spellOut(argv: readonly string[]): { spelled: string[]; unfinished?: OptionName } {
  const [rest, spelled] = [[...argv], [] as string[]];
  let unfinished: OptionName | undefined;
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === "--") return { spelled: [...spelled, word, ...rest], unfinished };
    const name = OPTION_NAMES.find((one) => word === `--${one}` || word === `-${optionOf(one).short ?? `-${one}`}`);
    const [kind, next] = [name && optionOf(name).kind, rest[0]];
    if (!kind) spelled.push(word);
    else if (STANDALONE.includes(kind)) spelled.push(`--${name}=true`);
    else if (kind === "method" && !/^\w+$/.test(next ?? "")) spelled.push(`--${name}=normal`);
    else if (next === undefined || (kind !== "args" && LIKE_A_FLAG.test(next))) unfinished ??= name;
    else spelled.push(`--${name}=${rest.shift()}`);
  }
  return { spelled, unfinished };
}
