import { INPUT_LIMITS, TOO_DEEP } from "@twokey/core/internal";
import { type Alias, type Document, isAlias, isCollection, isNode, isPair, isScalar, type Node } from "yaml";
import { SIMPLIFY, YamlFault } from "./fault.ts";

/** What all of a file's aliases may stand for, so that each task of the largest plan can share a long list or text. */
const ALIASED = { values: 200_000, characters: 8 * 1024 * 1024 };

interface Size {
  values: number;
  characters: number;
  height: number;
}

/**
 * Checks a document's keys, and puts in the place of each alias the value that it names. The library would search
 * the whole document for each alias, and counts aliases rather than what they stand for.
 */
export function settle(document: Document, lineAt: (offset?: number) => number): void {
  const anchors = new Map<string, { node: Node; size?: Size }>();
  const aliased = { values: 0, characters: 0 };
  const fault = (node: unknown, message: string, remedy?: string) =>
    new YamlFault(lineAt(isNode(node) ? node.range?.[0] : 0), message, remedy);

  function resolve(alias: Alias): [Node, Size] {
    const { node, size } = anchors.get(alias.source) ?? {};
    const name = `*${alias.source.slice(0, 60)}`;
    if (!node) throw fault(alias, `${name} names no anchor`, "put quotes around a value that starts with *");
    if (!size) throw fault(alias, `${name} lies inside its own anchor`, "write the value out");
    for (const unit of ["values", "characters"] as const) {
      aliased[unit] += size[unit];
      if (aliased[unit] > ALIASED[unit])
        throw fault(alias, `its aliases stand for more than the limit of ${ALIASED[unit]} ${unit}`, SIMPLIFY);
    }
    // A reader gives a scalar its type by the key that it is under.
    return [isScalar(node) ? Object.assign(node.clone() as Node, { range: alias.range }) : node, size];
  }

  function walk(node: unknown, depth: number, outer: Size): unknown {
    const [settled, size] = isAlias(node) ? resolve(node) : [node, measure(node, depth)];
    if (depth + size.height > INPUT_LIMITS.depth) throw fault(node, TOO_DEEP, SIMPLIFY);
    outer.values += size.values;
    outer.characters += size.characters;
    outer.height = Math.max(outer.height, size.height + 1);
    return settled;
  }

  function measure(node: unknown, depth: number): Size {
    const size = { values: 1, characters: isScalar(node) ? (node.source?.length ?? 0) : 0, height: 0 };
    if (!isNode(node)) return size;
    const anchor: { node: Node; size?: Size } = { node };
    if (node.anchor) anchors.set(node.anchor, anchor);
    const items: unknown[] = isCollection(node) ? node.items : [];
    const keys = items.length > 0 ? new Set<unknown>() : undefined;
    for (const [index, item] of items.entries()) {
      if (!isPair(item)) {
        items[index] = walk(item, depth + 1, size);
        continue;
      }
      const key = walk(item.key, depth + 1, size);
      if (!isScalar(key)) throw fault(item.key, "a value in braces reads as a mapping");
      if (keys?.has(key.value)) {
        const name = JSON.stringify(String(key.value).slice(0, 60));
        throw fault(item.key, `Map keys must be unique, and ${name} is there twice`, "keep one of them");
      }
      keys?.add(key.value);
      item.key = key;
      item.value = walk(item.value, depth + 1, size);
    }
    anchor.size = size;
    return size;
  }

  walk(document.contents, 0, { values: 0, characters: 0, height: 0 });
}
