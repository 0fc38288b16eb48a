import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { GOAL, project } from "./project.ts";
import { eventsIn } from "./stored-logs.ts";

const asking = (approve) => ({ autonomous: false, host: { approve } });
const sealIn = ({ logPath }) => eventsIn(logPath).find(({ type }) => type === "contract.sealed");

test("what is approved is what is sealed, and nothing runs before that", async () => {
  const app = project();
  let stepsSoFar: string[];
  const approve = vi.fn(async () => {
    stepsSoFar = app.steps();
    return true;
  });
  const result = await app.start(asking(approve));
  const [[preview], ...more] = approve.mock.calls;
  expect([stepsSoFar, more]).toEqual([["seal"], []]);
  expect(preview.contract).toMatchObject({ goal: GOAL, checks: [{ run: "sh check.sh" }] });
  expect(result).toMatchObject({ status: "DONE", contractHash: preview.contractHash });
  expect(sealIn(result).by).toBe("user");
});

test("an autonomous run skips the question and nothing else", async () => {
  const app = project();
  const approve = vi.fn();
  expect(sealIn(await app.start({ host: { approve } })).by).toBe("autonomous");
  expect(approve).not.toHaveBeenCalled();
  expect(app.steps()).toEqual(["seal", "prepare", "work", "verify", "review", "finish"]);
});

test("a rejected contract spends nothing, and a resume asks again", async () => {
  const app = project();
  const rejected = await app.start(asking(async () => false));
  expect(rejected).toMatchObject({ reason: { code: "seal-rejected" }, contractHash: null, spend: { calls: 0 } });
  await expect(app.resume()).rejects.toThrow("add -d (--autonomous)");
  expect((await app.resume(asking(async () => true))).status).toBe("DONE");
});

test("with no way to ask, a run is refused before it exists", async () => {
  const app = project();
  await expect(app.start({ autonomous: false })).rejects.toThrow("add -d (--autonomous)");
  expect(app.list()).toEqual([]);
});

test("a file that the user edits while the prompt waits is not the worker's change", async () => {
  const app = project();
  const approve = vi.fn(async () => {
    app.write("notes.txt", "my own");
    return true;
  });
  expect((await app.start(asking(approve))).changes).toMatchObject([{ path: "total.txt" }]);
  expect(app.reviewer.calls[0].prompt).not.toContain("notes.txt");
  expect(approve).toHaveBeenCalledTimes(1);
});

test("an edit that changes what is protected brings the question back", async () => {
  const app = project();
  const approve = vi.fn(async () => {
    fs.mkdirSync(path.join(app.cwd, "test"), { recursive: true });
    app.write("test/new.test.js", "// to do");
    return true;
  });
  expect((await app.start(asking(approve))).status).toBe("DONE");
  const previews = approve.mock.calls.map(([preview]) => JSON.stringify(preview).includes("new.test.js"));
  expect(previews).toEqual([false, true]);
});
