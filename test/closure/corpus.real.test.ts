import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Scenario } from "../support/scenario.ts";

const CORPUS = fileURLToPath(new URL("../../../shared/data/waves", import.meta.url));

// Each task with the number of its paths, then eval targets, promotions and deliveries, as Wave's own parser counts them.
// That parser rejects design-handoff, whose counts were read from the file.
test.skipIf(!fs.existsSync(CORPUS)).each([
  ["waves/wave-0.md", "A1:4 A9:5", 0, 2, 0],
  ["waves/wave-1.md", "A1:2 A2:2 A3:4 A4:2 A9:6", 0, 3, 10],
  ["waves/wave-2.md", "A1:4 A2:3 A9:5", 0, 1, 4],
  ["waves/wave-3.md", "A1:4 A2:3 A3:2 A9:6", 0, 2, 6],
  ["waves/wave-4.md", "A1:3 A2:6 A3:5 A9:7", 0, 1, 9],
  ["waves/wave-5.md", "A1:4 A2:4 A3:3 A9:7", 0, 1, 9],
  ["waves/wave-6.md", "A1:5 A2:4 A9:9", 0, 3, 7],
  ["examples/wave-benchmark-improvement.md", "A1:2 A2:4", 2, 0, 6],
  ["examples/wave-example-rollout-fidelity.md", "A1:2 A2:2 A3:2 A9:5", 0, 1, 9],
  ["examples/wave-example-live-proof.md", "A1:4 A6:2 A7:1 D1:1 A9:4", 3, 2, 9],
  ["v0.6.0/wave-example-live-proof.md", "A1:4 A6:2 A7:1 D1:1 A9:4", 3, 2, 9],
  ["examples/wave-example-design-handoff.md", "D1:1 A1:2 A2:2 A9:2", 0, 2, 4],
])("%s gives its dry run", async (file, owners, evals, promotions, deliveries) => {
  const app = new Scenario({ files: {}, prepare: `ln -s '${CORPUS}' docs; ln -s docs/wave.config.json .` });
  const { json, stderr } = await app.twokey("wave", "launch", `docs/${file}`, "--dry-run", "--json");
  const tasks = json.tasks?.slice(0, -1);
  expect(tasks?.map(({ id, owns }) => `${id}:${owns.length}`).join(" "), stderr).toBe(owners);
  expect(json.gates.map(({ name }) => name)).toEqual(["integration", "docs", "qa"]);
  const counts = [json.wave.evals, json.contract.criteria ?? [], tasks.flatMap(({ delivers }) => delivers)];
  expect(counts.map(({ length }) => length)).toEqual([evals, promotions, deliveries]);
  expect(json.bar.hasAuthor).toBe(true);
  const headings = app.read(`docs/${file}`).match(/^#+ |^\*\*Commit message/gm);
  expect(json.sections).toHaveLength(headings.length);
});
