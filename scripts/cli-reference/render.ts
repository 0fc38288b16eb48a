import fs from "node:fs";
import { COMMANDS, type CommandRow } from "../../apps/cli/src/options/commands.ts";
import { flagOf, grouped, LONG } from "../../apps/cli/src/options/help.ts";
import { OPTION_NAMES, type OptionName, optionOf } from "../../apps/cli/src/options/table.ts";
import { VALUES, type ValueKind } from "../../apps/cli/src/options/values.ts";
import { StopReason } from "../../packages/core/src/index.ts";
import { markdownTable } from "../markdown-table.mjs";
import { RESULT_FIELDS } from "./result-fields.ts";

const SELF_EVIDENT: readonly ValueKind[] = ["text", "list", "switch"];

const PARTS: Readonly<Record<string, () => string>> = {
  commands: () => markdownTable(["Command", "What it does", "Flags"], Object.entries(COMMANDS).map(commandRow)),
  "long commands": () => Object.entries(COMMANDS).flatMap(commandSection).join("\n\n"),
  flags: () =>
    grouped(OPTION_NAMES)
      .map(([heading, names]) => `### ${heading}\n\n${flagTable(names)}`)
      .join("\n\n"),
  values: () => markdownTable(["Flags", "Value"], (Object.keys(VALUES) as ValueKind[]).flatMap(valueRows)),
  "result fields": () =>
    markdownTable(
      ["Field", "Meaning"],
      Object.entries(RESULT_FIELDS).map(([name, meaning]) => [code(name), meaning]),
    ),
  "reason codes": () => StopReason.options.map(({ shape }) => code(shape.code.value)).join(", "),
};

/** The text of docs/reference/cli.md: the template, with each `{{part}}` filled in from the code. */
export function renderCliReference(): string {
  const template = fs.readFileSync(new URL("template.md", import.meta.url), "utf8");
  return template.replace(/\{\{(.+?)\}\}/g, (_, name: string) => {
    const part = PARTS[name];
    if (!part) throw new Error(`template.md asks for {{${name}}}; the parts are ${Object.keys(PARTS).join(", ")}`);
    return part();
  });
}

function commandRow([name, { usage, help, options }]: [string, CommandRow]): string[] {
  const link = `[listed below](#twokey-${name.replace(" ", "-")})`;
  return [code(`twokey ${usage}`), help, options.length > LONG ? link : flagList(options)];
}

function commandSection([name, { options }]: [string, CommandRow]): string[] {
  const lines = grouped(options).map(
    ([heading, names]) => `- ${heading.replace("For single commands", "Its own")}: ${flagList(names)}`,
  );
  return options.length > LONG ? [`### twokey ${name}`, lines.join("\n")] : [];
}

function flagTable(names: readonly OptionName[]): string {
  const rows = names.map((name) => {
    const { help, default: fallback, scope } = optionOf(name);
    return [code(flagOf(name)), fallback ? `${help} (default: ${code(fallback)})` : help, scope];
  });
  return markdownTable(["Flag", "Meaning", "Kind"], rows);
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
