import { asMapping, asScalar, field } from "../fields.ts";
import { isNull, type Mapping, scalar, type Tree } from "../tree.ts";

/** A mapping of names to values, or a list of names. */
export function varsAt(mapping: Mapping, key: string): Map<string, Tree> {
  const tree = field(mapping, key);
  if (!tree || tree.kind === "mapping") return asMapping(tree, key).fields;
  return new Map(
    (tree.kind === "list" ? tree.items : [tree]).flatMap((item): [string, Tree][] =>
      item.kind === "mapping"
        ? [...item.fields]
        : [[asScalar(item, `a name in ${key}`).text, scalar("", true, item.line)]],
    ),
  );
}

/** Those that have a value, as text. A list has one item a line, and a mapping is JSON. */
export function valuesOf(vars: ReadonlyMap<string, Tree>): [string, string][] {
  return [...vars].flatMap(([name, tree]) => (isNull(tree) ? [] : [[name, variableText(tree, name)]]));
}

function variableText(tree: Tree, name: string): string {
  if (tree.kind === "list") return tree.items.map((item) => variableText(item, name)).join("\n");
  return tree.kind === "mapping" ? JSON.stringify(dataOf(tree)) : asScalar(tree, name).text;
}

function dataOf(tree: Tree): unknown {
  if (tree.kind === "scalar") return tree.text;
  if (tree.kind === "list") return tree.items.map(dataOf);
  return Object.fromEntries([...tree.fields].map(([key, value]) => [key, dataOf(value)]));
}
