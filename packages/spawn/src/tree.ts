import { parseYaml } from "@twokey/contract";
import { type ParsedYaml, YamlFault } from "@twokey/contract/internal";
import { isMap, isNode, isScalar, isSeq } from "yaml";
import { Refusal, shown } from "./fault.ts";

/** Every value is kept as it was written, so `007` stays `007`. */
export interface Scalar {
  kind: "scalar";
  text: string;
  /** Written without quotes, and so able to be a number, a boolean or null. */
  isPlain: boolean;
  line: number;
  /** The template's own text, where values were filled in. */
  own?: string;
}
export interface List {
  kind: "list";
  items: Tree[];
  line: number;
}
export interface Mapping {
  kind: "mapping";
  fields: Map<string, Tree>;
  line: number;
}
export type Tree = Scalar | List | Mapping;

const QUOTE_IT = 'correct the YAML: indent with spaces, and quote any value that has ": " or starts with a symbol';

export function scalar(text: string, isPlain = false, line = 1): Scalar {
  return { kind: "scalar", text, isPlain, line };
}

export function isNull(tree: Tree): boolean {
  return tree.kind === "scalar" && tree.isPlain && /^(?:|~|null|Null|NULL)$/.test(tree.text);
}

/** Reads YAML or JSON as people save it. `linesAbove` is where the text starts in its file. */
export function parseTree(text: string, linesAbove = 0): Tree {
  try {
    return treeOf(parseYaml(text), linesAbove);
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    throw invalid(error.message, error.line + linesAbove, error.remedy);
  }
}

function invalid(message: string, line: number, fix = QUOTE_IT): Refusal {
  return new Refusal({ code: "invalid-yaml", message, line, fix });
}

function treeOf({ document, lineAt }: ParsedYaml, linesAbove: number): Tree {
  function convert(node: unknown, line: number): Tree {
    const lineOf = (inner: unknown) => (isNode(inner) && inner.range ? lineAt(inner.range[0]) + linesAbove : line);
    if (isSeq(node)) return { kind: "list", line, items: node.items.map((item) => convert(item, lineOf(item))) };
    if (isMap(node)) {
      const fields = node.items.map(({ key, value }) => [String(key), convert(value, lineOf(key))] as const);
      return { kind: "mapping", line, fields: merged(new Map(fields)) };
    }
    if (!isScalar(node)) return scalar("", true, line);
    const value = String(node.value ?? "");
    // YAML takes the `!` of `! grep ...` for a tag, and dropping it would invert the check.
    if (node.tag === "!" && node.type === "PLAIN") return scalar(`! ${value}`.trim(), false, line);
    if (node.tag?.startsWith("!")) throw invalid(`${shown(node.tag)} reads as a YAML tag`, line);
    return scalar(value, node.type === "PLAIN" && !node.tag?.endsWith(":str"), line);
  }

  return convert(document.contents, linesAbove + 1);
}

function merged(fields: Map<string, Tree>): Map<string, Tree> {
  const base = fields.get("<<");
  if (!base) return fields;
  fields.delete("<<");
  for (const source of base.kind === "list" ? base.items : [base]) {
    if (source.kind !== "mapping") continue;
    for (const [key, value] of source.fields) if (!fields.has(key)) fields.set(key, value);
  }
  return fields;
}

/** Whether text reads back as itself without quotes. */
export function canBePlain(text: string): boolean {
  return /^(?:[\w./]|-\d)[\w ./+-]*$/.test(text) && !/^null$|^\.\.\.| $/i.test(text);
}

export function yamlString(text: string): string {
  const coded = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g, coded);
}

/** Block-style YAML with each scalar on one line, so that no text can end the frontmatter or open a fence. */
export function yamlOf({ fields }: Mapping, indent = ""): string {
  let text = "";
  for (const [key, value] of fields)
    text += `${indent}${canBePlain(key) ? key : yamlString(key)}:${after(value, indent)}`;
  return text;
}

function after(tree: Tree, outer: string): string {
  if (tree.kind === "scalar") {
    if (tree.isPlain && tree.text === "") return "\n";
    return ` ${tree.isPlain && !tree.text.includes("\n") ? tree.text : yamlString(tree.text)}\n`;
  }
  const indent = `${outer}  `;
  if (tree.kind === "mapping") return tree.fields.size === 0 ? " {}\n" : `\n${yamlOf(tree, indent)}`;
  if (tree.items.length === 0) return " []\n";
  const itemOf = (item: Tree) =>
    item.kind === "mapping" ? ` ${after(item, indent).trimStart()}` : after(item, indent);
  return `\n${tree.items.map((item) => `${indent}-${itemOf(item)}`).join("")}`;
}
