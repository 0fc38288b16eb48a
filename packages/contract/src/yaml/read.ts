import { UsageError } from "@twokey/core";
import { type Document, isMap, isNode, isPair, isScalar, isSeq } from "yaml";
import { type KeyPath, SourceFault } from "../faults.ts";
import { type ParsedYaml, parseYamlFile } from "./parse.ts";

/** Makes sense of a document in which every value is text. `at` gives the `file:line` of an offset. */
type Reader<Source> = (document: Document, at: (offset?: number) => string) => Source;

/** Reads YAML or JSON as people save it. A `SourceFault` from `reader` is given its file and line. */
export function readYaml<Source>(text: string, file: string, reader: Reader<Source>): Source {
  const attempt = (mendsIndents: boolean) =>
    read(parseYamlFile(text, file, { merge: true, mendsIndents }), file, reader);
  try {
    return attempt(false);
  } catch (error) {
    // Inside a file's content, spaces that do not break may be meant.
    if (!text.includes("\u00a0")) throw error;
    return attempt(true);
  }
}

// Every value is read as text but for the keys that take something else: `run: true` is a command, `after: 5` is code.
function read<Source>({ document, lineAt }: ParsedYaml, file: string, reader: Reader<Source>): Source {
  const at = (offset?: number) => `${file}:${lineAt(offset)}`;
  try {
    return reader(document, at);
  } catch (fault) {
    if (fault instanceof SourceFault)
      throw new UsageError(`${at(offsetOf(document.contents, fault.keys))}: ${fault.message}`);
    throw fault;
  }
}

export function valueIn(document: Document): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new SourceFault([], `${error instanceof Error ? error.message : error}; give << an alias of keys and values`);
  }
}

export function isEmpty({ contents }: Document): boolean {
  return !contents || (isScalar(contents) && contents.value === "");
}

/** Where the deepest of these keys that is in the file starts. A list of one may be written without its list. */
function offsetOf(node: unknown, [key, ...rest]: KeyPath): number | undefined {
  const here = isNode(node) ? node.range?.[0] : undefined;
  if (key === undefined) return here;
  if (typeof key === "number") return offsetOf(isSeq(node) ? node.items[key] : node, rest) ?? here;
  const pair = isMap(node) ? node.items.find((item) => String(item.key) === key) : undefined;
  if (!isPair(pair)) return here;
  return (rest.length > 0 ? offsetOf(pair.value, rest) : undefined) ?? offsetOf(pair.key, []);
}
