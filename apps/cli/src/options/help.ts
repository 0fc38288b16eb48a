import { COMMAND_GROUPS, COMMANDS, type CommandRow } from "./commands.ts";
import { OPTION_NAMES, type OptionName, optionOf } from "./table.ts";

const EXAMPLE = 'twokey "make the parser handle empty input" --verify-cmd "npm test"';

const NARROWEST = 20;

/** A line of text, or a name and what it does. */
type Line = string | readonly [name: string, help: string];

/** The help for the command that `argv` starts with, or else the overview. `columns` is the terminal's width. */
export function helpFor(argv: readonly string[], columns = Number.POSITIVE_INFINITY): string {
  const page = (...blocks: Line[][]) => layOut(blocks, columns < NARROWEST ? Number.POSITIVE_INFINITY : columns);
  const words = argv.slice(0, 2).join(" ");
  const rows = Object.entries(COMMANDS).filter(([name]) => `${words} `.startsWith(`${name} `));
  const group = Object.entries(COMMANDS).filter(([name]) => name.startsWith(`${argv[0]} `));
  const chosen = (rows.length > 0 ? rows : group).map(([, row]): CommandRow => row);
  if (chosen.length > 0)
    return page(commandLines(chosen), optionLines([...new Set(chosen.flatMap(({ options }) => options))]));
  return page(["twokey runs a coding agent until a goal is verifiably met.", `  ${EXAMPLE}`], overviewLines(), [
    ...optionLines(OPTION_NAMES.filter((name) => optionOf(name).common)),
    "`twokey run --help` lists every flag. `twokey --version` gives the version.",
  ]);
}

export function flagOf(name: OptionName): string {
  const { short, value, kind } = optionOf(name);
  if (kind === "sandbox") return `--${name}[=${value}]`;
  return `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`;
}

function commandLines(rows: readonly Omit<CommandRow, "options">[]): Line[] {
  return rows.map(({ usage, help }) => [`twokey ${usage}`, help]);
}

/** One line for each first word. */
function overviewLines(): Line[] {
  const rows = Object.entries(COMMANDS).map(([name, command]) => COMMAND_GROUPS[name.split(" ")[0] ?? ""] ?? command);
  return commandLines([...new Set(rows)]);
}

function optionLines(names: readonly OptionName[]): Line[] {
  return names.map((name) => {
    const option = optionOf(name);
    return [flagOf(name), option.default ? `${option.help} (${option.default})` : option.help];
  });
}

/** Where two columns do not fit, each description goes below its name. */
function layOut(blocks: readonly Line[][], columns: number): string {
  const sideBySide = (line: Line) => (typeof line === "string" ? line : `  ${line[0].padEnd(23)} ${line[1]}`);
  const stacked = (line: Line) =>
    typeof line === "string" ? wrap(line, columns) : `  ${line[0]}\n${wrap(`      ${line[1]}`, columns)}`;
  const filled = blocks.filter((lines) => lines.length > 0);
  const fits = filled.flat().every((line) => sideBySide(line).length <= columns);
  return `${filled.map((lines) => lines.map(fits ? sideBySide : stacked).join("\n")).join("\n\n")}\n`;
}

/** Help is plain ASCII and must load at once, so it does without the library that wraps coloured text. */
function wrap(line: string, columns: number): string {
  const indent = " ".repeat(line.search(/\S/));
  const parts = line.match(new RegExp(`\\S.{0,${columns - indent.length - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return parts.map((part) => indent + part).join("\n");
}
