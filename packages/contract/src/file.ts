import { type Contract, UsageError } from "@twokey/core";
import { Document, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { compileContract } from "./compile.ts";
import { ContractFault, type KeyPath, parseSource } from "./faults.ts";
import type { ContractSource } from "./source.ts";

const NUMBERS = ["min", "max", "quorum", "version"];
const SWITCHES = ["inPlace", "adversarial", "append", "executable"];
const KEYWORDS = ["kind", "review", "inconclusive", "tripwire"];

/** Reads a contract as people save it, as YAML or JSON. Whatever is wrong with it is named with its file and line. */
export function readContractText(text: string, file: string): ContractSource {
  const typed = plainYaml(text);
  try {
    return read(typed, file);
  } catch (error) {
    // Text from a web page is indented with spaces that do not break. Inside a file's content they may be meant.
    const indented = typed.replace(/^[ \u00a0]*(?:-[ \u00a0])?(?:\w+:\u00a0)?/gm, (start) =>
      start.replaceAll("\u00a0", " "),
    );
    if (indented === typed) throw error;
    return read(indented, file);
  }
}

function read(text: string, file: string): ContractSource {
  const lineCounter = new LineCounter();
  // Every value is read as text but for the keys that take something else: `run: true` is a command, `after: 5` is code.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, schema: "failsafe", merge: true });
  const at = (offset = 0) => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error)
    throw new UsageError(
      `${at(error.pos[0])}: ${error.message}; correct the YAML, quoting any value with ": " or "*" in it`,
    );
  if (!document.contents || (isScalar(document.contents) && document.contents.value === "")) {
    throw new UsageError(`${file} is empty; a contract needs at least a line such as "checks: npm test"`);
  }
  typeValues(document);
  try {
    const source = parseSource(document.toJS());
    compileContract({ goal: "not given yet", ...source });
    return source;
  } catch (fault) {
    if (fault instanceof ContractFault)
      throw new UsageError(`${at(offsetOf(document.contents, fault.keys))}: ${fault.message}`);
    throw new UsageError(
      `${file}: ${fault instanceof Error ? fault.message : fault}; put quotes around a value that starts with *`,
    );
  }
}

/** A contract as a file that reads back to the same hash. `heldOut` has the bytes of its held-out files, in order. */
export function contractText(contract: Contract, heldOut: readonly Buffer[] = []): string {
  const { version, goal, criteria, setup, build, ...rest } = sourceOf(contract, heldOut);
  return new Document({ version, goal, criteria, setup, build, ...rest }).toString({ lineWidth: 0 });
}

/** The shortest source that compiles to `contract`. */
export function sourceOf(contract: Contract, heldOut: readonly Buffer[] = []): ContractSource {
  const { checks, protect, unprotect, env, inPlace, gates, holdout, ...rest } = contract;
  const unlessEmpty = (items: string[]) => (items.length > 0 ? items : undefined);
  return {
    checks: checks.map((check) => (check.kind === "command" ? { run: check.run, covers: check.covers } : check)),
    protect: unlessEmpty(protect),
    unprotect: unlessEmpty(unprotect),
    env: unlessEmpty(env),
    inPlace: inPlace || undefined,
    gates: gates.some(({ name, rubric }) => name !== "review" || rubric) ? gates : undefined,
    ...rest,
    holdout: holdout?.files.map(({ path, executable }, index) => ({
      path,
      executable,
      ...contentOf(heldOut[index] ?? Buffer.alloc(0)),
    })),
    holdoutRun: holdout?.run,
  };
}

/** Bytes as a contract holds them: as text if they survive that, and otherwise encoded. */
export function contentOf(bytes: Buffer): { content: string; encoding?: "base64" } {
  const text = bytes.toString();
  const isPlain = Buffer.from(text).equals(bytes) && !/[\r\0\uFEFF]/.test(text);
  return isPlain ? { content: text } : { content: bytes.toString("base64"), encoding: "base64" };
}

/** Takes away what comes with text pasted from a page, and JSON's comments. Line numbers are kept. */
export function plainYaml(text: string): string {
  const plain = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^(\s*)```\w*(\n.*\n)```\s*$/s, "$1$2");
  const isJson = /^\s*(?:\/[/*]|\{\s*(?:"|\/[/*]))/.test(plain);
  if (isJson)
    return plain.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\/|\u00a0/g, (part) =>
      part.startsWith('"') ? part : part.replace(/[^\n]/g, " "),
    );
  return plain;
}

function typeValues(document: Document): void {
  visit(document, {
    Pair(_, pair) {
      const [key, { value }] = [String(pair.key), pair];
      const text = isScalar(value) ? String(value.value).trim().toLowerCase() : undefined;
      const isBlank = value === null || (isScalar(value) && value.type === "PLAIN" && /^(?:|~|null)$/.test(text ?? ""));
      // `after: null` is code, and an empty `after` deletes.
      if (isBlank && key !== "after" && key !== "before" && key !== "content") return visit.REMOVE;
      if (!isScalar(value) || text === undefined) return undefined;
      if (NUMBERS.includes(key) && /^[+-]?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?$/.test(text))
        value.value = Number(text.replaceAll("_", ""));
      if (SWITCHES.includes(key) && /^(?:true|yes|on|false|no|off)$/.test(text))
        value.value = /^(?:true|yes|on)$/.test(text);
      if (KEYWORDS.includes(key)) value.value = text;
      return undefined;
    },
  });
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
