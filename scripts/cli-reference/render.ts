import fs from "node:fs";
import { COMMANDS, type CommandRow } from "../../apps/cli/src/options/commands.ts";
import { flagOf } from "../../apps/cli/src/options/help.ts";
import { OPTION_NAMES, type Option, type OptionName, optionOf } from "../../apps/cli/src/options/table.ts";
import { VALUES, type ValueKind } from "../../apps/cli/src/options/values.ts";
import { StopReason } from "../../packages/core/src/index.ts";
import { markdownTable } from "../markdown-table.mjs";
import { RESULT_FIELDS } from "./result-fields.ts";

const SELF_EVIDENT: readonly ValueKind[] = ["text", "list", "switch"];

const PARTS: Readonly<Record<string, () => string>> = {
  commands: () => markdownTable(["Command", "What it does", "Flags"], Object.values(COMMANDS).map(commandRow)),
  "bar flags": () => flagTable("bar"),
  "setting flags": () => flagTable("setting"),
  "call flags": () => flagTable("call"),
  values: () => markdownTable(["Flags", "Value"], (Object.keys(VALUES) as ValueKind[]).flatMap(valueRows)),
  "result fields": () =>
    markdownTable(
      ["Field", "Meaning"],
      Object.entries(RESULT_FIELDS).map(([name, meaning]) => [code(name), meaning]),
    ),
  "reason codes": () => StopReason.options.map(({ shape }) => code(shape.code.value)).join(", "),
};

/** The text of docs/cli.md: the template, with each `{{part}}` filled in from the code. */
export function renderCliReference(): string {
  const template = fs.readFileSync(new URL("template.md", import.meta.url), "utf8");
  return template.replace(/\{\{(.+?)\}\}/g, (_, name: string) => {
    const part = PARTS[name];
    if (!part) throw new Error(`template.md asks for {{${name}}}; the parts are ${Object.keys(PARTS).join(", ")}`);
    return part();
  });
}

function commandRow({ usage, help, options }: CommandRow): string[] {
  return [
    code(`twokey ${usage}`),
    help,
    options.length > OPTION_NAMES.length / 2
      ? `all below but ${flagList(OPTION_NAMES.filter((name) => !options.includes(name)))}`
      : flagList(options),
  ];
}

function flagTable(scope: Option["scope"]): string {
  const rows = OPTION_NAMES.filter((name) => optionOf(name).scope === scope).map((name) => {
    const option = optionOf(name);
    return [code(flagOf(name)), option.default ? `${option.help} (default: ${code(option.default)})` : option.help];
  });
  return markdownTable(["Flag", "Meaning"], rows);
}

function valueRows(kind: ValueKind): string[][] {
  const names = OPTION_NAMES.filter((name) => optionOf(name).kind === kind);
  return SELF_EVIDENT.includes(kind) ? [] : [[flagList(names), VALUES[kind].wanted]];
}

function flagList(names: readonly OptionName[]): string {
  return names.map((name) => code(`--${name}`)).join(", ");
}

function code(text: string): string {
  return `\`${text}\``;
}
