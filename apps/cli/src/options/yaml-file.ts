import { plainYaml } from "@twokey/contract";
import { UsageError } from "@twokey/core";
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";

export interface YamlEntry {
  key: string;
  /** Text, or lists and maps of text; undefined when it is left empty. */
  value: unknown;
  /** The file and line, for errors. */
  place: string;
}

/** The top-level entries of a YAML or JSON file. `example` is a line that shows what it should hold. */
export function readYamlEntries(text: string, file: string, example: string): YamlEntry[] {
  const lineCounter = new LineCounter();
  // Every value is read as text, as a flag's is: `model: 4.10` keeps its zero.
  const document = parseDocument(asTyped(text), { lineCounter, prettyErrors: false, schema: "failsafe" });
  const at = (offset = 0) => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) {
    throw new UsageError(
      `${at(error.pos[0])}: ${error.message}; correct the YAML, quoting any value with ": " or "*" in it`,
    );
  }
  const { contents } = document;
  if (contents === null || (isScalar(contents) && contents.value === "")) return [];
  if (!isMap(contents))
    throw new UsageError(`${at(contents.range[0])}: expected keys and values; write lines such as "${example}"`);

  return contents.items.map(({ key, value: node }) => {
    const place = at(key.range[0]);
    try {
      const value: unknown = isNode(node) ? node.toJS(document) : "";
      return {
        key: String(key),
        place,
        value: typeof value === "string" && /^(?:|~|null)$/.test(value) ? undefined : value,
      };
    } catch (fault) {
      throw new UsageError(
        `${place}: ${fault instanceof Error ? fault.message : fault}; put quotes around a value that starts with *`,
      );
    }
  });
}

/** Text pasted from a web page is indented with spaces that do not break. */
function asTyped(text: string): string {
  return plainYaml(text).replace(/^[ \u00a0]*(?:-\u00a0|[\w"'./-]+:\u00a0)?/gm, (start) =>
    start.replaceAll("\u00a0", " "),
  );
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
