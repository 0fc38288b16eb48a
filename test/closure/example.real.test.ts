import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { expectDone, Scenario } from "../support/scenario.ts";

const EXAMPLES = fileURLToPath(new URL("../../examples", import.meta.url));

test("the example wave runs to closure offline", async () => {
  const app = new Scenario({ files: {}, prepare: `cp -R '${EXAMPLES}'/. .` });
  app.cwd = path.join(app.root, "waves/blog");
  const flags = ["--verify-cmd", "node --test", "--agent-cmd", "sh ../../offline-agent.sh", "-d", "--json"];
  const result = expectDone((await app.twokey("wave", "launch", "wave-1.md", ...flags)).json);
  expect(result.checks).toContainEqual(expect.objectContaining({ kind: "metric", status: "pass" }));
  expect(app.read("waves/blog/docs/api.md")).toContain("slug(title)");
});
