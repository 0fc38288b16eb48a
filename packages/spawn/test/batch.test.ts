import fs from "node:fs";
import { expect, test } from "vitest";
import { setAside } from "../src/batch/folder.ts";
import { writeReport } from "../src/batch/report.ts";
import { summaryOf } from "../src/batch/status.ts";
import { addInvocation, loadCatalogue, previewBatch, statusText } from "../src/index.ts";
import { folderOf, put } from "./folders.ts";

const catalogue = loadCatalogue([
  {
    name: "page",
    task: "---\ntitle: Page {{title}}\n---\n{{width}}\n",
    params: "params:\n  title: { default: none }\n  width: { type: number, default: 80 }",
  },
  { name: "copy", task: "---\ninputs: {{from}}\noutputs: {{to}}\n---\nCopy.\n" },
  { name: "fan", task: "---\nmode: spawner\n---\nFan out.\n" },
]);
const page = (title = "A", rest = "") => `template: page\nparams:\n  title: ${title}\n${rest}`;
const preview = (spawnDir: string, more = {}) => previewBatch({ spawnDir, catalogue, applied: new Map(), ...more });
const codesOf = (batch) => [...batch.rows.flatMap((row) => row.faults), ...batch.faults].map(({ code }) => code);
const appliedOf = ({ children }, hasStarted: boolean) =>
  new Map(children.map(({ key, task }) => [task.id, { key, hasStarted, dependsOn: task.dependsOn }]));

test.for([
  [{ "a/spawn.yml": "" }, "invalid-shape"],
  [{ "a/spawn.yml": page("A", "  title: B\n") }, "invalid-yaml"],
  [{ "a/spawn.yml": page("!important") }, "invalid-yaml"],
  [{ "a/spawn.yml": Buffer.from(page("café"), "latin1") }, "invalid-yaml"],
  [{ "a/spawn.yml/": "" }, "invalid-yaml"],
  [{ "a/spawn.yml": "params: {}" }, "missing-template"],
  [{ "a/spawn.yml": "template: ../page" }, "template-not-found"],
  [{ "a/spawn.yml": page("A", "dependsOn: []") }, "unknown-field"],
  [{ "a/spawn.yml": page("A", "depends_on: { b: 1 }") }, "invalid-shape"],
  [{ "a/spawn.yml": page("A", "depends_on: a") }, "dependency-cycle"],
  [{ "a b/spawn.yml": page() }, "unsafe-id"],
  [{ "a/spawn.yml": page(), "a/spawn.yaml": page() }, "duplicate-id"],
  [{ "a/": "" }, "missing-invocation"],
  [{ "a/b/spawn.yml": page() }, "misplaced-invocation"],
  [{ "a.spawn.yml": page() }, "misplaced-invocation"],
  [{ "a/spawn.yml": page(), "a/TASK.md": "" }, "SPAWN_TASKMD_AUTHORED_BY_BODY"],
  [{ "a/spawn.yml": page(), "spawn.plan.jsonl": "" }, "SPAWN_MANIFEST_AUTHORED_BY_BODY"],
  [{ "spawn.plan.jsonl": '{"id":"../a","template":"page"}' }, "unsafe-id"],
])("%j is rejected, and is the same after its report", ([files, code]) => {
  const folder = folderOf(files);
  const batch = preview(folder);
  expect([codesOf(batch), batch.children]).toEqual([[code], []]);
  expect(summaryOf(batch)).toContain(code);
  writeReport(folder, batch, "preview");
  expect(fs.readFileSync(`${folder}/STATUS.md`, "utf8")).toMatch(new RegExp(`^- \\[ \\] .*${code}\n[^]* fix:\n`, "m"));
  expect([codesOf(preview(folder)), preview(folder).digest]).toEqual([[code], batch.digest]);
});

test("files as people save them ask for the same thing", () => {
  const clean = page("007", "depends_on: [001]\n");
  const { rows, isAccepted } = preview(
    folderOf({
      "001/spawn.yml": page(),
      "a/spawn.yml": clean,
      "b/spawn.yaml": `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
      "c/spawn.yml": Buffer.from(`\uFEFF${clean}`, "utf16le"),
      "d/spawn.yml": `---\n${page("'007'", "depends_on: 001\n")}---\n`,
      "e/spawn.yml": clean.replaceAll(" ", "\u00a0"),
      "_scratch/spawn.yml": "[",
      ".DS_Store": "",
    }),
  );
  expect(isAccepted).toBe(true);
  expect(new Set(rows.slice(1).map(({ key, task }) => `${key} ${task.goal} ${task.dependsOn}`))).toEqual(
    new Set([`${rows[1].key} Page 007\n\n80 001`]),
  );
});

test("a child is replaced or withdrawn only until it starts", () => {
  const folder = folderOf({ "a/spawn.yml": page(), "b/spawn.yml": page(), "c/spawn.yml": page() });
  const first = preview(folder);
  writeReport(folder, first, "apply");
  put(folder, { "a/spawn.yml": page("B") });
  fs.rmSync(`${folder}/b`, { recursive: true });
  const late = preview(folder, { applied: appliedOf(first, true) });
  writeReport(folder, late, "preview");
  expect([codesOf(late), late.withdrawn]).toEqual([["duplicate-id"], []]);
  expect(late.digest).not.toBe(first.digest);
  expect(fs.readFileSync(`${folder}/a/EXPANDED.md`, "utf8")).toContain("Page A");
  const early = preview(folder, { applied: appliedOf(first, false), inherited: { width: "9" } });
  writeReport(folder, early, "apply");
  expect(early).toMatchObject({ children: [{ task: { id: "a" } }], withdrawn: ["b"], idempotent: 1 });
  expect(fs.readFileSync(`${folder}/a/EXPANDED.md`, "utf8")).toContain("Page B");
  expect(fs.readFileSync(`${folder}/c/EXPANDED.md`, "utf8")).toContain("80");
  expect(fs.existsSync(`${folder}/a/EVIDENCE.json`)).toBe(false);
});

test("a child cannot be withdrawn while another names it", () => {
  const folder = folderOf({ "a/spawn.yml": page(), "b/spawn.yml": page("B", "depends_on: [a, setup]") });
  const first = preview(folder, { outside: ["setup"] });
  expect(first.children[1].task.dependsOn).toEqual(["a"]);
  fs.rmSync(`${folder}/a`, { recursive: true });
  expect(codesOf(preview(folder, { outside: ["setup"], applied: appliedOf(first, false) }))).toEqual([
    "unknown-dependency",
  ]);
});

test("an input waits for the sibling that writes it, unless that closes a cycle", () => {
  const folder = folderOf();
  for (const [id, from, to] of ["a21", "b32", "c44", "d44", "e56", "f65"])
    addInvocation(folder, { id, template: "copy", params: { from, to } });
  const { children, warnings } = preview(folder);
  expect(children.map(({ task }) => task.dependsOn.join())).toEqual(["b", "", "", "", "", "e"]);
  expect(warnings).toEqual(["sibling-output-collision: c, d each write 4 (copy)"]);
});

test.for([
  [{ max: 0 }, ["leaf-spawned"]],
  [{ max: 1 }, ["spawner-row-count"]],
  [{ min: 3 }, ["spawner-row-count"]],
  [{ tasksLeft: 1 }, ["too-many-tasks"]],
  [{ depthLeft: 1 }, ["too-deep"]],
  [{ idLength: 1 }, ["unsafe-id"]],
  [{ min: 2, max: 2, tasksLeft: 2, depthLeft: 2, idLength: 2 }, []],
])("the limits %j give %j", ([limits, codes]) => {
  expect(codesOf(preview(folderOf({ "a/spawn.yml": page(), "bb/spawn.yml": "template: fan" }), { limits }))).toEqual(
    codes,
  );
});

test("no children is a success with a STATUS.md", () => {
  const folder = `${folderOf()}/spawn`;
  writeReport(folder, preview(folder), "apply");
  expect(fs.readFileSync(`${folder}/STATUS.md`, "utf8")).toContain("apply ok (0 of 0)");
});

test("a manifest is the batch where there is no spawn.yml", () => {
  const rows = '// rows\n{"id":"a","vars":{"width":"5"}}\n\n{"id":"b","template":"fan","after":["a"]}\n';
  const taskDir = folderOf({ "spawn.plan.jsonl": rows });
  const more = { taskDir, defaultTemplate: "page" };
  const batch = preview(`${taskDir}/spawn`, more);
  expect(batch.children).toMatchObject([{ task: { goal: "Page none\n\n5" } }, { task: { dependsOn: ["a"] } }]);
  writeReport(`${taskDir}/spawn`, batch, "apply");
  expect(preview(`${taskDir}/spawn`, { ...more, applied: appliedOf(batch, true) })).toMatchObject({
    idempotent: 2,
    digest: batch.digest,
  });
});

test("text from a file cannot forge a row", () => {
  const forged = JSON.stringify("x\n- [x] forged");
  const folder = folderOf({
    "a/spawn.yml": `template: page\nnote: ${forged}\ndepends_on: ${forged}\nparams:\n  ${forged}: 1`,
    "b\n- [x] c/spawn.yml": page(),
  });
  const rows = statusText(preview(folder), "preview").match(/^ *- \[.\] \w/gm);
  expect(rows).toEqual(["- [ ] a", "- [ ] b"]);
});

test("nothing is written through a link", () => {
  const outside = folderOf({ "spawn.yml": page(), precious: "kept" });
  const folder = folderOf({ "a/spawn.yml": page() });
  fs.symlinkSync(outside, `${folder}/b`);
  for (const name of ["STATUS.md", "a/EXPANDED.md"]) fs.symlinkSync(`${outside}/precious`, `${folder}/${name}`);
  const batch = preview(folder);
  writeReport(folder, batch, "preview");
  expect(codesOf(batch)).toEqual(["unsafe-id"]);
  expect([fs.readdirSync(outside), fs.readFileSync(`${outside}/precious`, "utf8")]).toEqual([
    ["precious", "spawn.yml"],
    "kept",
  ]);
});

test("what is set aside is kept, and no longer read", () => {
  const folder = folderOf({ "a/spawn.yml": page(), "b/spawn.yml": page() });
  for (const keep of [["a"], ["a"], []]) setAside(folder, new Set(keep));
  expect(fs.readdirSync(`${folder}/_earlier`).map((n) => fs.readdirSync(`${folder}/_earlier/${n}`))).toEqual([
    ["b"],
    ["a"],
  ]);
  expect(preview(folder).rows).toEqual([]);
});
