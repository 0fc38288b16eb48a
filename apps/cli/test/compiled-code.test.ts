import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Scenario } from "../../../test/support/scenario.ts";

const CHECK = "grep -q done state.txt";

function project() {
  const scenario = new Scenario({ files: { "state.txt": "open\n" }, worker: "echo done > state.txt" });
  const folder = path.join(scenario.env.TWOKEY_HOME, "compiled");
  const files = () => fs.readdirSync(folder).map((name) => path.join(folder, name));
  const run = async () => {
    scenario.write("state.txt", "open\n");
    expect((await scenario.run(CHECK)).status).toBe("DONE");
  };
  return { scenario, folder, files, run };
}

test("a run keeps its compiled code, which the next one takes as it is, and a dry run keeps none", async () => {
  const { scenario, folder, files, run } = project();
  expect((await scenario.twokey(...scenario.runArgs(CHECK, "--dry-run"))).code).toBe(0);
  expect(fs.existsSync(folder)).toBe(false);

  await run();
  const stamps = () => files().map((file) => fs.statSync(file).mtimeMs);
  const first = stamps();
  await run();

  expect(first.length).toBeGreaterThan(0);
  expect(stamps()).toEqual(first);
});

test("compiled code that is damaged is replaced, and another release's is removed", async () => {
  const { folder, files, run } = project();
  await run();
  const kept = files();
  for (const file of kept) fs.writeFileSync(file, fs.readFileSync(file).fill("damaged", 1000));
  fs.writeFileSync(path.join(folder, "chunk-EARLIER.js"), "");

  await run();

  expect(files()).toEqual(kept);
  expect(kept.filter((file) => fs.readFileSync(file).includes("damageddamaged"))).toEqual([]);
});

test("a run does without a place for its compiled code", async () => {
  const { scenario, folder, run } = project();
  scenario.write(folder, "a file in the way");
  await run();
  expect(scenario.read(folder)).toBe("a file in the way");
});
