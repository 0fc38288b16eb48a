import * as toml from "smol-toml";
import stripJsonComments from "strip-json-comments";
import * as yaml from "yaml";
import type { Syntax } from "./parts.ts";

export const TOML_FORMAT: Syntax = { parse: (text) => toml.parse(text), print: (table) => toml.stringify(table) };

export const YAML_FORMAT: Syntax = {
  // The library's search for repeated keys is quadratic. pnpm refuses them itself.
  parse: (text) => yaml.parse(text, { uniqueKeys: false, prettyErrors: false, logLevel: "error" }) ?? {},
  print: (table) => yaml.stringify(table),
};

/** The library can take thousands of times a text's size in memory. `parseYaml` bounds that, but reads every value as text. */
export const LONGEST_YAML = 128 * 1024;

/** Each section of an INI file, as text. */
export const INI_FORMAT: Syntax = {
  parse: (text) =>
    Object.fromEntries(
      text.split(/^(?=\[)/m).map((section) => [/^\[([^\]]*)/.exec(section)?.[1] ?? "", section.trim()]),
    ),
  print: (table) => `${Object.values(table).join("\n\n")}\n`,
};

export const JSON_FORMAT: Syntax = { parse: JSON.parse, print: (table) => `${JSON.stringify(table, null, 2)}\n` };

export const JSONC_FORMAT: Syntax = {
  ...JSON_FORMAT,
  parse: (text) => JSON.parse(stripJsonComments(text, { trailingCommas: true })),
};
