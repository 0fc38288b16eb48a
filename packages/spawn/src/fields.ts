import { Refusal, shown } from "./fault.ts";
import { hasSlot } from "./slots.ts";
import { isNull, type Mapping, type Scalar, type Tree } from "./tree.ts";

// Each reads one kind of value from a mapping. A key with nothing after it counts as absent.

/** Is told of a field that nothing acts on. */
export type Ignore = (field: string) => void;

export function misshapen({ line }: Tree, message: string, fix: string): Refusal {
  return new Refusal({ code: "invalid-shape", message, fix, line });
}

export function describe(tree: Tree): string {
  if (tree.kind !== "scalar") return `a ${tree.kind}`;
  return isNull(tree) ? "empty" : shown(tree.text);
}

export function field({ fields }: Mapping, key: string): Tree | undefined {
  const tree = fields.get(key);
  return tree && !isNull(tree) ? tree : undefined;
}

export function asMapping(tree: Tree | undefined, what: string): Mapping {
  if (!tree || isNull(tree)) return { kind: "mapping", fields: new Map(), line: tree?.line ?? 1 };
  if (tree.kind === "mapping") return tree;
  throw misshapen(tree, `${what} is ${describe(tree)}, not a mapping`, "write it as `key: value` lines");
}

export function asScalar(tree: Tree, what: string): Scalar {
  if (tree.kind === "scalar" && !tree.text.includes("\0")) return tree;
  if (tree.kind === "scalar") throw misshapen(tree, `${what} holds a NUL character`, "remove it");
  throw misshapen(
    tree,
    `${what} is ${describe(tree)}, not text`,
    "give text, in quotes if it has a colon or a bracket",
  );
}

export function textAt(mapping: Mapping, key: string): string | undefined {
  const tree = field(mapping, key);
  return (tree && asScalar(tree, key).text.trim()) || undefined;
}

/** A list of one may be written without its list. */
export function itemsAt(mapping: Mapping, key: string): Tree[] {
  const tree = field(mapping, key);
  if (!tree) return [];
  return tree.kind === "list" ? tree.items.filter((item) => !isNull(item)) : [tree];
}

export function textsAt(mapping: Mapping, key: string): string[] {
  return itemsAt(mapping, key)
    .map((item) => asScalar(item, `an item of ${key}`).text.trim())
    .filter(Boolean);
}

export function flagAt(mapping: Mapping, key: string): boolean | undefined {
  const text = textAt(mapping, key);
  if (text === undefined) return undefined;
  if (/^(?:true|yes|on|false|no|off)$/i.test(text)) return /^(?:true|yes|on)$/i.test(text);
  throw misshapen(field(mapping, key) ?? mapping, `${key} cannot be ${shown(text)}`, "give true or false");
}

/** A placeholder that is not filled in yet counts as absent. */
export function countAt(mapping: Mapping, key: string, least: number): number | undefined {
  const text = textAt(mapping, key);
  if (text === undefined || hasSlot(text)) return undefined;
  if (/^\d{1,12}$/.test(text) && Number(text) >= least) return Number(text);
  const fix = `give a whole number, ${least} or more`;
  throw misshapen(field(mapping, key) ?? mapping, `${key} cannot be ${shown(text)}`, fix);
}

export function ignoreOthers({ fields }: Mapping, known: readonly string[], ignore: Ignore, prefix = ""): void {
  for (const key of fields.keys()) if (!known.includes(key)) ignore(prefix + key);
}
