import type { Sign } from "./sign.ts";

const SUPPRESSION =
  /(?:\/\/|\/\*) ?(?:@ts-(?:ignore|nocheck|expect-error)|eslint-disable|biome-ignore|oxlint-disable|nolint|(?:istanbul|[cv]8) ignore)|# ?(?:type: ?ignore|noqa|(?:pylint|mypy|pyright|ruff): ?(?:disable|ignore|noqa)|pragma: no cover|nosec)|#!?\[allow\(/g;

/** Comments and attributes that switch off a linter, a type checker or coverage. */
export function suppressions(text: string): Sign[] {
  return [...text.matchAll(SUPPRESSION)]
    .filter(({ index }) => !/["'`]/.test(text[index - 1] ?? ""))
    .map(({ 0: mark, index }) => {
      const name = mark.replace(/^[/*# ![]+|\($/g, "");
      return { severity: "low", what: `suppresses a check with ${name}`, at: index, shape: "" };
    });
}
