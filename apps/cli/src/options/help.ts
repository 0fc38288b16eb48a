import { COMMAND_GROUPS, COMMANDS, type CommandRow, OPTION_NAMES, type OptionName, optionOf } from "./table.ts";

const EXAMPLE = 'twokey "make the parser handle empty input" --verify-cmd "npm test"';

/** The help for the command that `argv` starts with, or else the overview. */
export function helpFor(argv: readonly string[]): string {
  const words = argv.slice(0, 2).join(" ");
  const rows = Object.entries(COMMANDS).filter(([name]) => `${words} `.startsWith(`${name} `));
  const group = Object.entries(COMMANDS).filter(([name]) => name.startsWith(`${argv[0]} `));
  const chosen = (rows.length > 0 ? rows : group).map(([, row]): CommandRow => row);
  if (chosen.length > 0)
    return page(commandLines(chosen), optionLines([...new Set(chosen.flatMap(({ options }) => options))]));
  return page(
    ["twokey runs a coding agent until a goal is verifiably met.", `  ${EXAMPLE}`],
    overviewLines(),
    optionLines(OPTION_NAMES.filter((name) => optionOf(name).common)),
    ["`twokey run --help` lists every flag. `twokey --version` gives the version."],
  );
}

export function flagOf(name: OptionName): string {
  const { short, value } = optionOf(name);
  return `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`;
}

function commandLines(rows: readonly CommandRow[]): string[] {
  return rows.map(({ usage, help }) => row(`twokey ${usage}`, help));
}

/** One line for each first word. */
function overviewLines(): string[] {
  const lines = Object.entries(COMMANDS).map(([name, command]) => {
    const { usage, help } = COMMAND_GROUPS[name.split(" ")[0] ?? ""] ?? command;
    return row(`twokey ${usage}`, help);
  });
  return [...new Set(lines)];
}

function optionLines(names: readonly OptionName[]): string[] {
  return names.map((name) => {
    const option = optionOf(name);
    return row(flagOf(name), option.default ? `${option.help} (${option.default})` : option.help);
  });
}

function row(left: string, right: string): string {
  return `  ${left.padEnd(23)} ${right}`;
}

function page(...blocks: string[][]): string {
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
