import { parseYamlFile } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { isMap, isNode, isScalar } from "yaml";

export interface YamlEntry {
  key: string;
  /** Text, or lists and maps of text; undefined when it is left empty. */
  value: unknown;
  /** The file and line, for errors. */
  place: string;
}

/** The top-level entries of a YAML or JSON file. `example` is a line that shows what it should hold. */
export function readYamlEntries(text: string, file: string, example: string): YamlEntry[] {
  // Every value is read as text, as a flag's is: `model: 4.10` keeps its zero.
  const { document, lineAt } = parseYamlFile(text, file);
  const at = (node: unknown) => `${file}:${lineAt(isNode(node) ? node.range?.[0] : 0)}`;
  const { contents } = document;
  if (contents === null || (isScalar(contents) && contents.value === "")) return [];
  if (!isMap(contents))
    throw new UsageError(`${at(contents)}: expected keys and values; write lines such as "${example}"`);

  return contents.items.map(({ key, value: node }) => {
    const value: unknown = isNode(node) ? node.toJS(document) : "";
    const isBlank = typeof value === "string" && /^(?:|~|null)$/.test(value);
    return { key: String(key), place: at(key), value: isBlank ? undefined : value };
  });
}

/** The entries but for `version` and `$schema`, once the version, if there is one, is known to be right. */
export function requireVersion(entries: readonly YamlEntry[], version: number): YamlEntry[] {
  const other = entries.find(({ key, value }) => key === "version" && Number(value ?? version) !== version);
  if (other)
    throw new UsageError(
      `${other.place}: version ${other.value} is not one that this twokey reads (${version}); upgrade twokey`,
    );
  return entries.filter(({ key }) => key !== "version" && key !== "$schema");
}
