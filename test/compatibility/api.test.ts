import fs from "node:fs";
import { expect, test } from "vitest";
import { renderApiReports } from "../../scripts/api-report/render.ts";

test("api/ is up to date; if not, `npm run docs` rewrites it, and its diff shows any break", async () => {
  const reports = renderApiReports();
  for (const [name, text] of reports) await expect(text).toMatchFileSnapshot(`api/${name}`);
  const left = fs.readdirSync(new URL("api", import.meta.url)).filter((name) => !reports.has(name));
  expect(left, "the reports of packages that are gone").toEqual([]);
});
