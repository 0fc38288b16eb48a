import { expect, test } from "vitest";
import { Plan, UsageError } from "../../core/src/index.ts";
import { readPlaybook } from "../src/playbook/read.ts";
import { folderOf } from "./folders.ts";

const task = (front = "", body = "Do it.") => `---\n${front}\n---\n${body}\n`;
const read = (files) => readPlaybook(folderOf({ "playbook.yml": "name: p\n", ...files }));
const orderOf = (files) =>
  Object.fromEntries(Plan.parse(read(files).plan).tasks.map(({ id, dependsOn }) => [id, dependsOn.join()]));

test("tasks follow each other until one declares an order", () => {
  const files = { "tasks/a/TASK.md": task(), "tasks/b/TASK.md": task(), "tasks/c/TASK.md": task() };
  expect(orderOf(files)).toEqual({ a: "", b: "a", c: "b" });
  expect(orderOf({ ...files, "playbook.yml": "tasks: [c, { path: a }]" })).toEqual({ c: "", a: "c", b: "a" });
  expect(orderOf({ ...files, "tasks/a/TASK.md": task("depends_on: c") })).toEqual({ a: "c", b: "", c: "" });
  const nested = { "tasks/b/tasks/x/TASK.md": task(), "tasks/b/001-y/TASK.md": task("depends_on: x") };
  expect(orderOf({ ...files, ...nested })).toEqual({
    a: "",
    "b/001-y": "a,b/x",
    "b/x": "a",
    b: "a,b/001-y,b/x",
    c: "b",
  });
});

test("a playbook gives its goal, checks, vars and limits, and says once what it does not act on", () => {
  const { plan, ...rest } = read({
    "playbook.yml":
      "name: p\nvariables: { a: 007 }\ninputs: { b: { default: x } }\nchecks: [{ cmd: one }]\ngoals: [{ description: G, checks: [two] }]\nrun: { maxDuration: 1h30m, workers: 2, maxTaskAttempts: 4 }",
    "tasks/a/TASK.md": task("title: A\ntags: [x]\nvars: { b: y }", "{{a}}"),
    "templates/t/TASK.md": task("tags: [x]"),
    "templates/bad/TASK.md": "",
  });
  expect(rest).toEqual({
    goal: "Carry out the playbook p: A.\n\nG",
    checks: ["one", "two"],
    vars: { a: "007", b: "x" },
    run: { maxDurationMs: 5_400_000, workers: 2, maxTaskAttempts: 4 },
  });
  expect(plan.tasks).toMatchObject([{ goal: "A\n\n{{a}}", job: { vars: { a: "007", b: "y" } } }]);
  expect(plan.playbook.notices).toEqual([
    '"tags" is not acted on (tasks/a/TASK.md, templates/t)',
    expect.stringContaining("bad cannot be used"),
  ]);
});

test.for([
  [{ "playbook.yml": "" }, /playbook.yml:1: the file is empty/],
  [{}, /playbook.yml:1: the playbook has no tasks/],
  [{ "playbook.yml": "name: p\nversion: 2" }, /playbook.yml:2: it has version 2/],
  [{ "playbook.yml": "run:\n  maxDuration: 5" }, /playbook.yml:2: maxDuration/],
  [{ "playbook.yml": "tasks:\n  - biuld", "tasks/build/TASK.md": task() }, /playbook.yml:2: .*did you mean "build"/],
  [{ "tasks/main/TASK.md": task() }, /TASK.md:1: .*final acceptance/],
  [{ "tasks/a b/TASK.md": task() }, /cannot be an id/],
  [
    { "tasks/a/TASK.md": task("title: A\ndepends_on: b"), "tasks/b/TASK.md": task("depends_on: a") },
    /a.TASK.md:3: .*a -> b -> a/,
  ],
  [
    { "tasks/a/TASK.md": task("depends_on: biuld"), "tasks/build/TASK.md": task() },
    /TASK.md:2: .*did you mean "build"/,
  ],
  [{ "tasks/a/TASK.md": task("spawn: {}\nconverge: x") }, /TASK.md:3: .*both/],
  [{ "tasks/a/TASK.md": task("passthrough: true") }, /TASK.md:4: .*no shell fence/],
])("%j is refused by file and line", ([files, message]) => {
  expect(() => read(files)).toThrow(message);
  expect(() => read(files)).toThrow(UsageError);
});

test("a task past the limit of size is told to shrink, not to be saved again", () => {
  expect(() => read({ "tasks/a/TASK.md": task("", "a".repeat(2 ** 20)) })).toThrow(/limit of 1 MiB; .*shorten it/);
});

test("a project's playbook is found when there is no doubt", () => {
  const playbook = (name) => ({
    [`.converge/playbooks/${name}/playbook.yml`]: "version: 1",
    [`.converge/playbooks/${name}/tasks/a/TASK.md`]: task(),
  });
  const nameIn = (...names) => readPlaybook(folderOf(Object.assign({}, ...names.map(playbook)))).plan.playbook.name;
  expect([nameIn("one"), nameIn("default", "one")]).toEqual(["one", "default"]);
  expect(() => nameIn("one", "two")).toThrow(/one, .*two/);
});
