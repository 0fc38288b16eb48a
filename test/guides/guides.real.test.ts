import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PAGES, shopFor } from "./stories.ts";
import { withTranscripts } from "./transcript.ts";

test.for(PAGES)("%s shows what twokey prints; if not, `npm run docs` rewrites it", async (name) => {
  const file = path.resolve(import.meta.dirname, "../..", name);
  const page = fs.readFileSync(file, "utf8");
  expect(page).toContain("```console\n$ ");
  await expect(await withTranscripts(page, shopFor(name, page))).toMatchFileSnapshot(file);
});
