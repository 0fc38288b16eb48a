import { Command, Help, Option } from "commander";
import { COMMAND_GROUPS, COMMANDS, type CommandRow } from "./commands.ts";
import { OPTION_GROUPS, OPTION_NAMES, type OptionName, optionOf } from "./table.ts";

/** Below this many columns, each description goes under its name. */
const NARROW = 60;
/** More flags than this are listed in groups. */
export const LONG = 20;
const EXAMPLE = 'twokey "make the parser handle empty input" --verify-cmd "npm test"';

/** The help for the command or the group that `words` start with, or else the overview. */
export function helpFor(words: readonly string[], columns = 80): string {
  const rows: [string, CommandRow][] = Object.entries(COMMANDS);
  const exact = rows.filter(([name]) => `${words.join(" ")} `.startsWith(`${name} `));
  const chosen = (exact.length > 0 ? exact : rows.filter(([name]) => name.startsWith(`${words[0]} `))).map(
    ([, row]) => row,
  );
  if (chosen.length > 0) return page(chosen, [...new Set(chosen.flatMap(({ options }) => options))], columns);

  const firstWords = new Set(rows.map(([name, row]) => COMMAND_GROUPS[name.split(" ")[0] ?? ""] ?? row));
  return [
    wrapped(`twokey runs a coding agent until a goal is verifiably met.\n  ${EXAMPLE}\n`, columns),
    page(
      [...firstWords],
      OPTION_NAMES.filter((name) => optionOf(name).common),
      columns,
    ),
    wrapped("`twokey run --help` lists every flag. `twokey --version` gives the version.\n", columns),
  ].join("\n");
}

export function flagOf(name: OptionName): string {
  const { short, value, kind } = optionOf(name);
  if (kind === "sandbox") return `--${name}[=${value}]`;
  return `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`;
}

/** Flags under the headings of their groups. */
export function grouped(names: readonly OptionName[]): [heading: string, names: OptionName[]][] {
  return Object.entries(OPTION_GROUPS)
    .map(([heading, members]): [string, OptionName[]] => [heading, members.filter((name) => names.includes(name))])
    .filter(([, members]) => members.length > 0);
}

function page(rows: readonly Omit<CommandRow, "options">[], names: readonly OptionName[], helpWidth: number): string {
  const program = new Command("twokey").helpOption(false).helpCommand(false);
  const [only, second] = rows;
  if (only && !second) program.usage(`${only.usage} [flags]`).description(only.help);
  else
    for (const { usage, help } of rows)
      program.usage("COMMAND [flags]").addCommand(new Command(usage).description(help));
  const isLong = names.length > LONG;
  const common = names.filter((name) => optionOf(name).common);
  const groups = isLong
    ? [["Common", common] as const, ...grouped(names.filter((name) => !common.includes(name)))]
    : [["Flags", names] as const];
  for (const [heading, members] of groups)
    for (const name of members) {
      const { help, default: fallback } = optionOf(name);
      program.addOption(new Option(`--${name}`, fallback ? `${help} (${fallback})` : help).helpGroup(`${heading}:`));
    }
  const stacked = (term: string, _: number, text: string) =>
    `  ${term}\n${wrapped(text, helpWidth - 6).replace(/^/gm, "      ")}`;
  const terms = new Map(names.map((name) => [`--${name}`, flagOf(name)]));
  return program
    .configureHelp({
      helpWidth,
      minWidthToWrap: 12,
      ...(helpWidth < NARROW && { formatItem: stacked }),
      optionTerm: ({ flags }) => terms.get(flags) ?? flags,
    })
    .helpInformation();
}

function wrapped(text: string, width: number): string {
  return Object.assign(new Help(), { minWidthToWrap: 12 }).boxWrap(text, width);
}
