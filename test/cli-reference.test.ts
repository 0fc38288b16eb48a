import { expect, test } from "vitest";
import { OPTION_NAMES } from "../apps/cli/src/options/table.ts";
import { renderCliReference } from "../scripts/cli-reference/render.ts";

test("docs/reference/cli.md is up to date; if not, `npm run docs` rewrites it", async () => {
  await expect(renderCliReference()).toMatchFileSnapshot("../docs/reference/cli.md");
});

test("every flag has a row in the reference", () => {
  const rows = renderCliReference().matchAll(/^\| `(?:-\w, )?--([\w-]+)/gm);
  expect(new Set([...rows].map(([, name]) => name))).toEqual(new Set(OPTION_NAMES));
});
