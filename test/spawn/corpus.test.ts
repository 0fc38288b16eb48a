import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { Plan } from "../../packages/core/src/index.ts";
import { addInvocation, loadCatalogue, previewBatch } from "../../packages/spawn/src/index.ts";
import { readPlaybook } from "../../packages/spawn/src/playbook/read.ts";
import { readTemplates } from "../../packages/spawn/src/template/sources.ts";
import { folderOf } from "../../packages/spawn/test/folders.ts";

// Files from the converge project, which are not part of this repository.
const CORPUS = path.resolve(import.meta.dirname, "../../../shared/data/spawn");

const named = (name: string) =>
  fs
    .readdirSync(CORPUS, { recursive: true })
    .filter((file) => path.basename(file) === name)
    .map((file) => path.join(CORPUS, file));

describe.skipIf(!fs.existsSync(CORPUS))("converge's files in ../shared/data/spawn", () => {
  test("each template expands, but for one that uses a removed field and one with no TASK.md", () => {
    const outcomes = named("templates").flatMap((folder) => {
      const catalogue = loadCatalogue(readTemplates(folder));
      const spawnDir = folderOf();
      for (const { name, params } of catalogue.values()) {
        const values = [...params.keys()].map((key) => [key, /wave$/i.test(key) ? "1" : `${name}-${key}`]);
        addInvocation(spawnDir, { id: name, template: name, params: Object.fromEntries(values) });
      }
      return previewBatch({ spawnDir, catalogue, applied: new Map() }).rows;
    });
    const good = outcomes.flatMap(({ task }) => task ?? []);
    expect(good).toHaveLength(18);
    for (const task of good)
      expect(JSON.stringify(Plan.parse({ version: 1, tasks: [{ ...task, dependsOn: [] }] }))).not.toMatch(
        /\{\{\w+\}\}/,
      );
    expect(
      Object.fromEntries(outcomes.flatMap(({ id, faults }) => faults.map(({ message }) => [id, message]))),
    ).toEqual({
      "screen-05-split": expect.stringContaining("seed was removed"),
      "feature-analysis": expect.stringContaining("no TASK.md"),
    });
  });

  test("each playbook reads as one converger with a script", () => {
    const tasks = named("playbook.yml").flatMap((file) => Plan.parse(readPlaybook(file).plan).tasks);
    expect(tasks).toMatchObject(
      Array(3).fill({ job: { mode: "converger", script: expect.stringContaining("mkdir") } }),
    );
  });
});
