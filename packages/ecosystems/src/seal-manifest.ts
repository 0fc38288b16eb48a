import { ECOSYSTEMS } from "./ecosystems.ts";
import type { Manifest, Texts } from "./manifest/manifest.ts";

const MANIFESTS = new Map(ECOSYSTEMS.flatMap(({ manifests = {} }) => Object.entries(manifests)));

/** What is protected in a manifest of this name; undefined for any other file. */
export function protectedPartsOf(file: string): string | undefined {
  return kindOf(file)?.shown;
}

function kindOf(file: string): Manifest | undefined {
  return MANIFESTS.get(file.slice(file.lastIndexOf("/") + 1));
}

/** The delivered manifest with the parts that steer the runner as they were at Seal. */
export function sealManifest(
  file: string,
  texts: Texts,
  programs: ReadonlySet<string>,
  tests: readonly string[] = [],
): string | undefined {
  const kind = kindOf(file);
  return kind ? kind.seal(texts, { programs, tests }) : texts.sealed;
}
