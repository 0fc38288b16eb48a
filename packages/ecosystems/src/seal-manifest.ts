import { isDeepStrictEqual } from "node:util";
import { ECOSYSTEMS } from "./ecosystems.ts";
import type { Manifest } from "./manifest/manifest.ts";
import { withTestedMembers } from "./manifest/members.ts";
import { parseTable } from "./manifest/parts.ts";

const MANIFESTS = new Map(ECOSYSTEMS.flatMap(({ manifests = {} }) => Object.entries(manifests)));

/** What is protected in a manifest of this name; undefined for any other file. */
export function protectedPartsOf(file: string): string | undefined {
  return kindOf(file)?.shown;
}

/**
 * The delivered manifest with the parts that steer the runner as they were at Seal. It is `delivered` itself when
 * they are unchanged, and `sealed` when either cannot be read. `tests` are the sealed test files, from its folder.
 */
export function sealManifest(
  file: string,
  texts: { sealed: string | undefined; delivered: string },
  programs: ReadonlySet<string>,
  tests: readonly string[] = [],
): string | undefined {
  const kind = kindOf(file);
  if (Math.max(texts.sealed?.length ?? 0, texts.delivered.length) > (kind?.longest ?? Infinity)) return texts.sealed;
  const delivered = kind && parseTable(kind.format, texts.delivered);
  if (!kind || !delivered) return texts.sealed;
  const sealed = texts.sealed === undefined ? undefined : parseTable(kind.format, texts.sealed);
  // A manifest that was broken at Seal steered nothing, and mending it may be the goal.
  if (texts.sealed !== undefined && !sealed) return texts.delivered;
  const lists = kind.members;
  const result = kind.seal(
    sealed,
    sealed && lists ? withTestedMembers(sealed, delivered, lists, tests) : delivered,
    programs,
  );
  return isDeepStrictEqual(result, delivered) ? texts.delivered : kind.format.print(result);
}

function kindOf(file: string): Manifest | undefined {
  return MANIFESTS.get(file.slice(file.lastIndexOf("/") + 1));
}
