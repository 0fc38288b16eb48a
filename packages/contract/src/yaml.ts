import { UsageError } from "@twokey/core";
import { type Document, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { type KeyPath, SourceFault } from "./faults.ts";

/** Makes sense of a document in which every value is text. `at` gives the `file:line` of an offset. */
type Reader<Source> = (document: Document, at: (offset?: number) => string) => Source;

/** Reads YAML or JSON as people save it. A `SourceFault` from `reader` is given its file and line. */
export function readYaml<Source>(text: string, file: string, reader: Reader<Source>): Source {
  const typed = plainYaml(text);
  try {
    return read(typed, file, reader);
  } catch (error) {
    // Text from a web page is indented with spaces that do not break. Inside a file's content they may be meant.
    const indented = typed.replace(/^[ \u00a0]*(?:-[ \u00a0])?(?:\w+:\u00a0)?/gm, (start) =>
      start.replaceAll("\u00a0", " "),
    );
    if (indented === typed) throw error;
    return read(indented, file, reader);
  }
}

function read<Source>(text: string, file: string, reader: Reader<Source>): Source {
  const lineCounter = new LineCounter();
  // Every value is read as text but for the keys that take something else: `run: true` is a command, `after: 5` is code.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, schema: "failsafe", merge: true });
  const at = (offset = 0) => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error)
    throw new UsageError(
      `${at(error.pos[0])}: ${error.message}; correct the YAML, quoting any value with ": " or "*" in it`,
    );
  try {
    return reader(document, at);
  } catch (fault) {
    if (fault instanceof SourceFault)
      throw new UsageError(`${at(offsetOf(document.contents, fault.keys))}: ${fault.message}`);
    throw fault;
  }
}

export function isEmpty({ contents }: Document): boolean {
  return !contents || (isScalar(contents) && contents.value === "");
}

/** Takes away what comes with text pasted from a page, and JSON's comments. Line numbers are kept. */
export function plainYaml(text: string): string {
  const plain = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^(\s*)```\w*(\n.*\n)```\s*$/s, "$1$2");
  const isJson = /^\s*(?:\[\s*)?(?:\/[/*]|\{\s*(?:"|\/[/*]))/.test(plain);
  if (isJson)
    return plain.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\/|\u00a0/g, (part) =>
      part.startsWith('"') ? part : part.replace(/[^\n]/g, " "),
    );
  return plain;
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
