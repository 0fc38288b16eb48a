import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { Crew } from "../wave/crew.ts";

const at = (file: string) => fileURLToPath(new URL(file, import.meta.url));
const CORPUS = at("../../../shared/data/spawn/converge/tests/test-incremental-seeding");

async function runIn(source: string, playbook: string, agent?: string[]) {
  const app = new Crew({ prepare: `cp -R '${source}'/. .; chmod -R u+w .` });
  expectDone((await app.twokey("playbook", "run", playbook, ...(agent ?? app.agentFlags), "-d", "--json")).json);
  return app;
}

test.each([
  ["data-driven", "site/pricing.html", "<h1>Pricing & plans</h1>"],
  ["agent-driven", "docs/subtract.md", "subtract"],
  ["nested", "reports/south/index.md", "Lisbon"],
])("the example %s runs offline", async (name, file, text) => {
  const app = await runIn(at("../../examples"), `playbooks/${name}`, ["--agent-cmd", "sh offline-agent.sh"]);
  expect(app.read(`playbooks/${name}/${file}`)).toContain(text);
});

test.skipIf(!fs.existsSync(CORPUS)).each([
  ["for-each", "output/for-each/*.txt", "3"],
  ["nested-loop", "output/nested-loop/items/*.txt", "4"],
])("converge's playbook %s runs unchanged", async (name, files, count) => {
  const app = await runIn(CORPUS, `.converge/playbooks/${name}`);
  expect(app.sh(`ls ${files} | wc -l`)).toBe(count);
});
