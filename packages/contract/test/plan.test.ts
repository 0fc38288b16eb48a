import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compilePlan, hashPlan, planText, readPlanText } from "../src/index.ts";

const load = (text) => compilePlan(readPlanText(text, "plan.yml"));
const only = (fields) => compilePlan([{ goal: "g", ...fields }]).tasks[0];
const edges = (phases) =>
  compilePlan(phases.map((phase) => ({ goal: "g", ...phase })))
    .tasks.map(({ id, dependsOn }) => `${id}<${dependsOn}`)
    .join(" ");

test("a phase is brought to its canonical form", () => {
  const plan = load(`phases:
  - id: 007
    goal: " add the endpoint "
    intent: for the app
    verify: true
    owns: [./src/api/, 'test\\api\\**', src/api]
    forbids: "*.lock"
    delivers: src/api/[id].ts
    rubric: general
    executor: api:qwen3:8b
    dependsOn:
  - { goal: next, dependsOn: 007, owns: [] }
`);
  expect(plan).toStrictEqual({
    version: 1,
    tasks: [
      {
        id: "007",
        goal: "add the endpoint\n\nfor the app",
        dependsOn: [],
        verify: ["true"],
        owns: ["src/api", "test/api/**"],
        forbids: ["*.lock"],
        delivers: ["src/api/[id].ts"],
        rubric: "general",
        executor: { harness: "api", model: "qwen3:8b" },
      },
      { id: "phase-2", goal: "next", dependsOn: ["007"], verify: [], owns: [], forbids: [], delivers: [] },
    ],
  });
});

test.each([
  ["codex", { harness: "codex" }],
  [":small", { model: "small" }],
  [
    { harness: "pi", model: "m" },
    { harness: "pi", model: "m" },
  ],
])("the executor %j is understood", (executor, expected) => {
  expect(only({ executor }).executor).toStrictEqual(expected);
});

test.each([
  ["docs/a.md", "docs"],
  ["docs/a.md", "*.md"],
  ["docs/.a", "."],
  ["docs", "docs/*.md"],
  ["app/(shop)/[id]/page.tsx", "app/(shop)/[id]"],
  ["b/x.ts", "{a,b}/**"],
])("%s may be delivered by the owner of %s", (delivers, owns) => {
  expect(only({ delivers, owns }).delivers).toEqual([delivers]);
});

describe("order", () => {
  test.each([
    ["none given is all above", [{ id: "a" }, { id: "b" }, { id: "c" }], "a< b<a c<a,b"],
    ["an empty list is a root", [{ id: "a" }, { id: "b", dependsOn: [] }], "a< b<"],
    ["a dependency may come later", [{ id: "a", dependsOn: "c" }, { id: "b" }, { id: "c" }], "a<c b<a c<"],
    ["a band", [{ id: "a" }, { id: "b", group: 0 }, { id: "c", group: 0 }, { id: "d" }], "a< b<a c<a d<a,b,c"],
    ["a broken band", [{ id: "a", group: 1 }, { id: "b" }, { id: "c", group: 1 }], "a< b<a c<a,b"],
    [
      "dependsOn wins",
      [
        { id: "a", group: 1 },
        { id: "b", group: 1, dependsOn: "a" },
        { id: "c", group: 1 },
      ],
      "a< b<a c<",
    ],
    ["numbers are text", [{ id: 1 }, { id: 2, dependsOn: [1, "1"] }], "1< 2<1"],
    ["a default id gives way", [{}, { id: "Phase-1" }], "phase-1-2< Phase-1<phase-1-2"],
  ])("%s", (_, phases, expected) => {
    expect(edges(phases)).toBe(expected);
  });

  test("a chain of 1,000 tasks may be listed backwards, and one more is refused", () => {
    const chain = Array.from({ length: 1000 }, (_, n) => ({ id: n, goal: "g", dependsOn: n < 999 ? n + 1 : [] }));
    expect(compilePlan(chain).tasks[0].dependsOn).toEqual(["1"]);
    expect(() => compilePlan([...chain, { goal: "g" }])).toThrow(/1001 tasks.*limit is 1000/);
    expect(() => compilePlan(chain.with(999, { id: 999, goal: "g", dependsOn: 0 }))).toThrow(/998 -> 999 -> 0;/);
  });
});

describe("the hash", () => {
  const clean = "phases:\n  - { id: a, goal: one, owns: [x, y] }\n  - goal: two\n";

  test.each([
    ["Windows", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["a web page", `\`\`\`yaml\n${clean.replaceAll("  -", "\u00a0\u00a0-")}\`\`\`\n`],
    ["tasks", `$schema: x\nversion: 1\n${clean.replace("phases", "tasks")}`],
    ["a list", "- { id: a, goal: one, owns: [./y/, x], dependsOn: [] }\n- { id: phase-2, goal: two, dependsOn: a }"],
    ["JSON with comments", '[ // first\n{"id":"a","goal":"one","owns":["x","y"]},\n\t{"goal":"two","rubric":null},]'],
  ])("is the same as written for %s", (_, text) => {
    expect(hashPlan(load(text))).toBe(hashPlan(load(clean)));
  });

  test("changes with every field", () => {
    const changes = [
      {},
      { id: "x" },
      { goal: "h" },
      { dependsOn: [] },
      { verify: "x" },
      { owns: "x" },
      { forbids: "x" },
    ];
    changes.push({ delivers: "x" }, { rubric: "x" }, { executor: "x" }, { executor: ":x" });
    const hashes = changes.map((change) => hashPlan(compilePlan([{ goal: "g" }, { goal: "g", ...change }])));
    expect(new Set(hashes).size).toBe(changes.length);
  });
});

test("a glob too long to match is refused", () => {
  expect(() => only({ owns: "a".repeat(70_000), delivers: "a" })).toThrow(/over 4096 characters/);
});

test("many tasks may share an anchor", () => {
  const text = `- { goal: g, verify: &all [npm test] }\n${"- { goal: g, verify: *all, dependsOn: [] }\n".repeat(150)}`;
  expect(load(text).tasks.at(-1).verify).toEqual(["npm test"]);
});

test.each([
  ["depends_on: a", 5, /"depends_on" is not a key of phases\[1\]; did you mean "dependsOn"/],
  ["dependsOn:\n      - api\n      - apy", 7, /no task has the id "apy"; did you mean "api"/],
  ["dependsOn: api, ui", 5, /as a list/],
  ["dependsOn: none", 5, /dependsOn: \[\]/],
  ["id: api", 5, /"api" twice/],
  ["id: API", 5, /differ only in case/],
  ["id: my task", 5, /cannot be an id/],
  ["id: main", 5, /final acceptance/],
  ["id: ui\n    dependsOn: ui", 6, /itself/],
  ["id: hen\n    dependsOn: egg\n  - { id: egg, goal: g, dependsOn: hen }", 6, /: hen -> egg -> hen;/],
  ["group: 1.5", 5, /whole number/],
  ["owns: ../x", 5, /inside this folder/],
  ["owns: ['{a,../b}']", 5, /inside this folder/],
  ["owns: C:\\src", 5, /inside this folder/],
  ["forbids: /etc", 5, /absolute/],
  ["forbids: src, test", 5, /several globs/],
  ["owns: ['!docs']", 5, /negated.*forbids/],
  ["owns: !docs", 5, /forbids/],
  ["verify: ! grep TODO a.js", 5, /quotes around a command/],
  ["owns: &a [*a]", 5, /its own anchor/],
  ["owns: *.md", 5, /quotes/],
  ["delivers: docs/*.md", 5, /no glob/],
  ["delivers: ../a", 5, /inside this folder/],
  ["owns: src\n    delivers: src2/a.md", 6, /owns does not cover/],
  ["forbids: '*.md'\n    delivers: docs/a.md", 6, /forbids covers/],
  ["verify: ''", 5, /empty command/],
  ["executor: ':'", 5, /names nothing/],
  ["goal: again", 5, /unique/],
  ["\n  - goal: ' '", 6, /goal is empty/],
  ["\n  - id: x", 6, /goal is missing/],
  ["\nversion: 2\nsince: 2", 6, /version 2.*upgrade twokey/],
  ["\ntasks: []", 6, /two names/],
  ["\nphase: []", 6, /not a key of a plan; did you mean "phases"/],
])("%j is refused at line %i", (lines, line, message) => {
  const read = () => load(`phases:\n  - id: api\n    goal: one\n  - goal: two\n    ${lines}\n`);
  expect(read).toThrow(expect.objectContaining({ name: "UsageError", message: expect.stringMatching(message) }));
  expect(read).toThrow(new RegExp(`^plan\\.yml:${line}: `));
});

test.each(["", "# later\n", "phases:", "phases: []", "[]", "{}"])("%j is an empty plan", (text) => {
  expect(() => load(text)).toThrow(/^plan\.yml:1: the plan is empty/);
});

test("a plan is written without what goes without saying", () => {
  const text = `version: 1
phases:
  - goal: one
    verify: npm test
  - id: b
    goal: two
    group: 1
  - goal: three
    group: 1
  - goal: four
    dependsOn:
      - b
`;
  expect(planText(load(text))).toBe(text);
});

test("any plan without a named cycle compiles, and reads back from its text", () => {
  const awkward = fc.constantFrom(
    "null",
    "nUll",
    "~",
    "1",
    "! x",
    "*a",
    "a: b",
    "a\n\n  b",
    "// x",
    "```",
    "a\n\u00a0b",
  );
  const text = fc.oneof(
    awkward,
    fc.string().map((tail) => `x${tail}`),
  );
  const phase = fc.record(
    {
      rank: fc.nat(9),
      goal: text,
      verify: fc.array(text, { maxLength: 2 }),
      group: fc.nat(1),
      dependsOn: fc.array(fc.nat(9), { maxLength: 3 }),
      executor: fc.constantFrom("a", ":b", "a:b:c", { harness: "a:b" }),
    },
    { requiredKeys: ["rank", "goal"] },
  );
  const check = (drawn) => {
    const phases = drawn.map(({ rank, dependsOn, ...rest }) => ({
      ...rest,
      dependsOn: dependsOn?.filter((other) => drawn[other]?.rank < rank).map((other) => `phase-${other + 1}`),
    }));
    const plan = compilePlan(phases);
    expect(load(planText(plan))).toStrictEqual(plan);
  };
  fc.assert(fc.property(fc.array(phase, { minLength: 1, maxLength: 10 }), check), { seed: 5, numRuns: 200 });
});
