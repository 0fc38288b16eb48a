import { plainYaml } from "@twokey/contract";
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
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

const MOST_NODES = 200_000;
const MOST_DEPTH = 40;
const QUOTE_IT = 'correct the YAML: indent with spaces, and quote any value that has ": " or starts with a symbol';

export function scalar(text: string, isPlain = false, line = 1): Scalar {
  return { kind: "scalar", text, isPlain, line };
}

export function isNull(tree: Tree): boolean {
  return tree.kind === "scalar" && tree.isPlain && /^(?:|~|null|Null|NULL)$/.test(tree.text);
}

/** Reads YAML or JSON as people save it. `linesAbove` is where the text starts in its file. */
export function parseTree(text: string, linesAbove = 0): Tree {
  const typed = plainYaml(text);
  // Text from a web page is indented with spaces that do not break.
  const spaced = typed.includes("\u00a0")
    ? typed.replace(/^[ \u00a0]*(?:-[ \u00a0])?(?:[\w-]+:\u00a0)?/gm, (start) => start.replaceAll("\u00a0", " "))
    : typed;
  try {
    return parse(spaced, linesAbove);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal({ code: "invalid-yaml", message: "it is nested too deeply to read", fix: QUOTE_IT });
  }
}

function parse(text: string, linesAbove: number): Tree {
  const lineCounter = new LineCounter();
  // The library's own search for repeated keys is quadratic.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, schema: "failsafe", uniqueKeys: false });
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line + linesAbove;
  const invalid = (message: string, line: number, fix = QUOTE_IT) =>
    new Refusal({ code: "invalid-yaml", message, line, fix });
  const [error] = document.errors;
  if (error?.code === "MULTIPLE_DOCS" && /^(?:---|\.\.\.)$/.test(text.slice(error.pos[0]).trim()))
    return parse(text.slice(0, error.pos[0]), linesAbove);
  if (error?.code === "MULTIPLE_DOCS")
    throw invalid("it holds several YAML documents", lineAt(error.pos[0]), "keep one document in each file");
  if (error) throw invalid(error.message.slice(0, 200), lineAt(error.pos[0]));
  const anchors = new Map<string, { tree: Tree; size: number }>();
  let nodes = 0;

  function convert(node: unknown, depth: number, line: number): Tree {
    const before = nodes++;
    if (nodes > MOST_NODES || depth > MOST_DEPTH) throw invalid("it is too large or too deep", line, "simplify it");
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) throw invalid(`${shown(`*${node.source}`)} reads as an alias, and no anchor has that name`, line);
      nodes += anchor.size;
      return anchor.tree;
    }
    const tree = contentOf(node, depth, line);
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { tree, size: nodes - before });
    return tree;
  }

  function contentOf(node: unknown, depth: number, line: number): Tree {
    const lineOf = (inner: unknown) => (isNode(inner) && inner.range ? lineAt(inner.range[0]) : line);
    if (isSeq(node))
      return { kind: "list", line, items: node.items.map((item) => convert(item, depth + 1, lineOf(item))) };
    if (isMap(node)) {
      const fields = new Map<string, Tree>();
      for (const { key, value } of node.items) {
        if (!isScalar(key)) throw invalid("a value in braces reads as a mapping", lineOf(key));
        const name = String(key.value ?? "");
        if (fields.has(name)) throw invalid(`the key ${shown(name)} is there twice`, lineOf(key), "keep one of them");
        fields.set(name, convert(value, depth + 1, lineOf(key)));
      }
      return { kind: "mapping", line, fields: merged(fields) };
    }
    if (!isScalar(node)) return scalar("", true, line);
    const value = String(node.value ?? "");
    // YAML takes the `!` of `! grep ...` for a tag, and dropping it would invert the check.
    if (node.tag === "!" && node.type === "PLAIN") return scalar(`! ${value}`.trim(), false, line);
    if (node.tag?.startsWith("!")) throw invalid(`${shown(node.tag)} reads as a YAML tag`, line);
    return scalar(value, node.type === "PLAIN" && !node.tag?.endsWith(":str"), line);
  }

  return convert(document.contents, 0, linesAbove + 1);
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
