import { HARNESS_NAMES } from "../../harnesses.ts";
import { COMMAND_GROUPS, COMMANDS, type CommandRow } from "../../options/commands.ts";
import { choicesOf } from "../../options/schema.ts";
import { type OptionName, optionOf } from "../../options/table.ts";

/** What may be typed at some place: one of these words, a file, or a folder. No words means free text. */
export type Offer = readonly string[] | "files" | "folders";

export interface Word {
  name: string;
  help: string;
}

export interface Flag extends Word {
  short?: string;
  /** Absent for a flag that takes no value. */
  value?: Offer;
}

/** A point in a command line, named by the command words that lead to it. The start has the empty name. */
export interface Place {
  name: string;
  subcommands: Word[];
  flags: Flag[];
  argument: Offer;
}

export const SHELLS = ["bash", "zsh", "fish"] as const;

const TAKES_A_HARNESS: readonly OptionName[] = ["harness", "llm-provider", "fallback"];
const TAKES_A_RUN: readonly OptionName[] = ["resume", "from-run"];
const HELP: Flag = { name: "help", short: "h", help: "show the help" };
const VERSION: Flag = { name: "version", help: "show the version" };

/** Every place in a command line, from the tables of commands and options. */
export function grammar(): Place[] {
  const rows = new Map<string, CommandRow>(Object.entries(COMMANDS));
  const names = [...new Set([...rows.keys()].flatMap((name) => [name.replace(/ .*/, ""), name]))];
  const helpOf = (name: string) =>
    (COMMAND_GROUPS[name] ?? rows.get(name) ?? [...rows].find(([full]) => full.startsWith(`${name} `))?.[1])?.help;
  return ["", ...names].map((name) => {
    // With no command, a line is a run.
    const row = rows.get(name || "run");
    const below = names.filter((other) => other.split(" ").slice(0, -1).join(" ") === name);
    return {
      name,
      subcommands: below.map((other) => ({ name: other.replace(/.* /, ""), help: helpOf(other) ?? "" })),
      flags: [...(row?.options ?? []).map(flagOf), HELP, ...(name ? [] : [VERSION])],
      argument: row ? argumentOf(name, row) : [],
    };
  });
}

/** Each flag that takes a value, once, as it may be typed. */
export function valueFlags(places: readonly Place[]): [typed: string, value: Offer][] {
  const all = places.flatMap(({ flags }) => flags);
  return [
    ...new Map(all.flatMap((flag) => spellings(flag).flatMap((typed) => (flag.value ? [[typed, flag.value]] : [])))),
  ];
}

export function spellings({ name, short }: Flag): string[] {
  return [`--${name}`, ...(short ? [`-${short}`] : [])];
}

function flagOf(name: OptionName): Flag {
  const { kind, short, help, value = "" } = optionOf(name);
  if (kind === "switch" || kind === "sandbox") return { name, short, help };
  if (TAKES_A_HARNESS.includes(name)) return { name, short, help, value: HARNESS_NAMES };
  if (TAKES_A_RUN.includes(name)) return { name, short, help, value: ["last"] };
  return { name, short, help, value: choicesOf(kind) ?? pathsIn(value) ?? [] };
}

function argumentOf(name: string, { usage, help }: CommandRow): Offer {
  if (name === "completion") return SHELLS;
  if (name.startsWith("runs ") && /\bID\b/.test(`${usage} ${help}`)) return ["last"];
  return pathsIn(`${usage} ${help}`) ?? [];
}

function pathsIn(text: string): Offer | undefined {
  if (/\b(?:FILE|PATH)\b/.test(text)) return "files";
  return /\bDIR\b/.test(text) ? "folders" : undefined;
}
