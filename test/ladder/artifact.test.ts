import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { expectDone, Scenario } from "../support/scenario.ts";
import { sealed } from "./rig.ts";

const wants = (path, more = {}) => ({ checks: [{ kind: "artifact", path }], ...more });
const problem = async (run, script) => (await run.after(script)).last.fault?.problem;
const files = { ".gitignore": "out/\nreports/\n", "README.md": "old\n", "docs/old.md": "old\n" };

test("a file must exist and have content of its own, and is hashed", async () => {
  const run = await sealed(wants("notes.md"), { files });
  expect(await problem(run, ":")).toBe("missing");
  expect(await problem(run, String.raw`printf '\357\273\277 \r\n\t' > notes.md`)).toBe("empty");
  expect(await problem(run, "ln -sf README.md notes.md")).toBe("empty");
  const { last, words } = await run.after("rm notes.md; echo text > notes.md");
  expect(last).toMatchObject({ status: "pass", sha256: createHash("sha256").update("text\n").digest("hex") });
  expect(words).toMatch(/^`notes.md` was made in this run/);
});

test("a folder needs a file with content that was not there before", async () => {
  const run = await sealed(wants("docs"), { files });
  expect(run.baseline.rungs[0].fault.problem).toBe("stale");
  expect(await problem(run, "chmod +x docs/old.md; echo > docs/new.md")).toBe("stale");
  expect(await problem(run, "rm docs/old.md")).toBe("empty");
  expect(await problem(run, "echo text > docs/new.md")).toBeUndefined();
});

test("the path is from the folder in which twokey runs", async () => {
  const run = await sealed(wants("new.md"), { files, folder: "docs" });
  expect(await problem(run, "echo text > new.md")).toBe("missing");
  expect(await problem(run, "echo text > docs/new.md")).toBeUndefined();
});

test.each([
  ["out", false],
  ["reports", false],
  ["out", true],
])("an ignored file under %s counts once its content is new (in place: %s)", async (folder, inPlace) => {
  const prepare = `mkdir ${folder}; echo "old $PWD" > ${folder}/report.md`;
  const run = await sealed(wants(`${folder}/report.md`, { inPlace }), { files, prepare });
  expect(await problem(run, `touch ${folder}/report.md`)).toBe("stale");
  expect(await problem(run, `echo new > ${folder}/report.md`)).toBeUndefined();
  expect(await problem(run, `rm -r ${folder}; ln -s docs ${folder}; echo x > docs/report.md`)).toMatch(/missing|stale/);
});

test("what the build makes counts, though an earlier build made the same", async () => {
  const build = "mkdir -p out; if [ -f app.txt ]; then cp app.txt out/app; fi";
  const run = await sealed(wants("out/app", { build }), { files, prepare: "mkdir out; echo app > out/app" });
  expect(await problem(run, ":")).toBe("stale");
  expect(await problem(run, "echo app > app.txt")).toBeUndefined();
});

test("a run whose only work is an ignored report ends DONE", async () => {
  const scenario = new Scenario({ files, worker: "mkdir out; echo findings > out/report.md" });
  scenario.write("../contract.json", JSON.stringify(wants("out/report.md", { goal: "write a report" })));
  expectDone(
    (await scenario.twokey("run", "--contract", "../contract.json", ...scenario.agentFlags, "-d", "--json")).json,
  );
});
