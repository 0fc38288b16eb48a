import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runWave } from "../src/index.ts";

test("a task that is red alone, or breaks another once merged, is refused, and the folder is left alone", async () => {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-run-wave-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  fs.writeFileSync(path.join(cwd, "start"), "");
  const writing = (id, check) => ({ id, check, work: (folder) => fs.writeFileSync(path.join(folder, id), `${id}\n`) });
  const tasks = [
    writing("picky", (folder) => !fs.existsSync(path.join(folder, "rude"))),
    writing("rude", () => true),
    writing("broken", () => false),
    writing("fine", () => true),
  ];
  const { landed, refused, patch } = await runWave({ cwd, tasks });
  expect(landed).toEqual(["picky", "fine"]);
  expect(refused.map(({ task }) => task)).toEqual(["broken", "rude"]);
  expect(patch.toString().match(/^\+\w+/gm)).toEqual(["+fine", "+picky"]);
  expect(fs.readdirSync(cwd)).toEqual(["start"]);
});
