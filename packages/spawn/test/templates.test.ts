import { expect, test } from "vitest";
import { variablesOf } from "../../core/src/schema/variables.ts";
import { loadCatalogue } from "../src/index.ts";
import { describeCatalogue } from "../src/template/describe.ts";
import { childOf, FENCE, script } from "./folders.ts";

const prompt = (front: string, body = "Do it.") => `---\n${front}\n---\n${body}\n`;

test("with no PARAMS.yml, the params are the placeholders and the vars", () => {
  const task = prompt(
    "vars:\n  unused:\n  size: 007\n  file: out/{{name}}.txt\n# {{remark}}",
    "{{name}} {{size}} {{file}} {{taskId}}",
  );
  expect(childOf(task, {}).faults.map(({ message }) => message)).toEqual([
    "the param unused is required",
    "the param name is required",
  ]);
  const { task: child } = childOf(task, { name: "n", unused: "u" });
  expect(child.goal).toBe("a\n\nn 007 out/n.txt a");
  expect(child.job.vars).toEqual({ unused: "u", size: "007", name: "n", file: "out/n.txt" });
});

test("a parent's vars come between a default and a value that is given", () => {
  const params = "params:\n  a: { default: 1 }\n  b: { type: number, default: 1 }\n  c: { default: 1 }\n  d: string";
  const inherited = { B: "2", c: "2", other: "2" };
  const { task } = childOf(prompt("", "{{a}}{{b}}{{c}}[{{d}}]"), { c: 3 }, params, { inherited });
  expect(task.goal).toContain("123[]");
  expect(variablesOf(task.job.vars)).toMatchObject({ TWOKEY_VAR_OTHER: "2", CONVERGE_VAR_C: "3" });
  expect(childOf(prompt("vars: [c]"), {}, undefined, { inherited }).task.job.vars).toEqual({ c: "2" });
});

test("every wrong value is reported", () => {
  const params = "params:\n  n: number\n  b: boolean\n  s: string\n  l: array\n  z: string";
  const { codes } = childOf(prompt(""), { constructor: 1, n: "5", b: "maybe", s: [1], l: { a: 1 }, z: "\0" }, params);
  expect(codes).toEqual(["unknown-param", ...Array(5).fill("param-type-mismatch")]);
});

test("only a template's own text makes a path wild or deleted, and none leaves the project", () => {
  const task = prompt("vars: [dir]\ninputs:\n  - ./$CONVERGE_VAR_DIR/*.md\noutputs:\n  - {{out}}\n  - old/ (deleted)");
  const { job } = childOf(task, { dir: "d", out: ["a*", "b (deleted)"] }).task;
  expect(job.inputs).toEqual([{ path: "d/*.md", isPattern: true }]);
  expect(job.outputs).toEqual([{ path: "a*" }, { path: "b (deleted)" }, { path: "old", isDeleted: true }]);
  for (const out of ["../x", "/etc/x", "a/../..", ".git/config", ""])
    expect(childOf(task, { dir: "d", out }).codes).toEqual(["unsafe-path"]);
  expect(childOf(task, { dir: "*", out: "x" }).codes).toEqual(["unsafe-path"]);
});

test("the ! of a check is kept", () => {
  const { task } = childOf(prompt("checks:\n  - cmd: ! grep -q {{v}} f\n  - ! test -f x"), { v: "a b" });
  expect(task.verify).toEqual(["! grep -q 'a b' f", "! test -f x"]);
});

test("a script is the shell fences alone", () => {
  const task = `${script("one")}${FENCE}\nnot\n${FENCE}\n1. Then:\n   ~~~sh\n   two\n   ~~~\n\`\`\`\`md\n${FENCE}bash\nnot\n${FENCE}\n\`\`\`\`\n`;
  expect(childOf(task, {}).task.job.script).toBe("one\ntwo");
});

test.for([
  [
    "converge:\n  max_waves: {{n}}\n  wave_check: { cmd: 'w {{n}}', timeoutMs: 5 }",
    { mode: "converger", halting: { maxWaves: 3, when: [], check: "w 3", timeoutMs: 5 } },
  ],
  ["converge: echo {{n}}", { halting: { maxWaves: 10, prints: "echo 3" }, children: { min: 0, max: 1000 } }],
  ["spawn: { max_children: '{{n}}', template: x }", { mode: "spawner", children: { min: 0, max: 3 }, template: "x" }],
  [
    "spawns:\n  - { id: 'c{{n}}', template: x, vars: { k: '{{n}}' } }",
    { mode: "spawner", script: "", spawns: [{ id: "c3", text: "template: x\nparams:\n  k: 3\n" }] },
  ],
  ["outputs: o{{n}}", { mode: "gateway", outputs: [{ path: "o3" }] }],
])("the mode is inferred from %j", ([front, job]) => {
  expect(childOf(prompt(front, ""), { n: 3 }).task.job).toMatchObject(job);
});

test.for([
  [{ task: "no frontmatter" }, "malformed-frontmatter"],
  [{ task: prompt("passthrough: true") }, "passthrough-no-script"],
  [{ task: prompt("mode: gateway") }, "gateway-has-body"],
  [{ task: prompt("mode: converger") }, "converger-no-halt-signal"],
  [{ task: prompt("mode: {{m}}") }, "invalid-shape"],
  [{ task: prompt("vars: [a, A]") }, "param-name-clash"],
  [{ task: prompt("spawn: { max_childs: 1 }") }, "unknown-field"],
  [{ task: prompt("", "{{b}}"), params: "params: { a: string }" }, "undeclared-placeholder"],
  [{ task: prompt(""), params: "params: [" }, "invalid-yaml"],
  [{ task: prompt(""), params: "params: { a: { type: integer } }" }, "invalid-shape"],
  [{ task: prompt(""), params: "params: { a: { type: number, default: x } }" }, "param-type-mismatch"],
])("a fault is its own template's alone: %j", ([source, code]) => {
  const catalogue = loadCatalogue([
    { name: "bad", ...source },
    { name: "good", task: prompt("") },
  ]);
  expect(catalogue.get("bad").faults.map((fault) => fault.code)).toEqual([code]);
  expect(describeCatalogue(catalogue).match(/^### .*/gm)).toEqual(["### good"]);
});

test("the catalogue shows sound examples only, and is bounded", () => {
  const examples =
    "examples:\n  - { name: right, params: { a: x } }\n  - { name: wrong, params: { b: x } }\nnot_for: icons";
  const task = prompt("title: Draw {{a}}");
  const catalogue = loadCatalogue([{ name: "t", task, examples }]);
  expect(describeCatalogue(catalogue)).toContain(
    "Draw {{a}}\n\n- `a` (string, required)\n- Example (right): `params: { a: x }`\n- Not for: icons\n",
  );
  expect(catalogue.get("t").warnings[0]).toMatchObject({ code: "unknown-param", line: 3 });
  const many = describeCatalogue(
    loadCatalogue(Array.from({ length: 700 }, (_, index) => ({ name: `t${index}`, task }))),
  );
  expect(many.length).toBeLessThan(32_000);
  expect(many).toContain("Not described");
});
