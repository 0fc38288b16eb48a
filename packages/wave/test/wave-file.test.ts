import { createHash } from "node:crypto";
import os from "node:os";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agent, section, wave, writer } from "../../../test/closure/wave-text.ts";
import { UsageError } from "../../core/src/index.ts";
import { compileWave, readWave, renderSpec, withBar } from "../src/index.ts";

async function compile(text: string, { files = {}, file = "wave-1.md", ...around } = {}) {
  return compileWave(readWave(text, file), {
    cwd: os.tmpdir(),
    root: os.tmpdir(),
    read: async (name) => (typeof files[name] === "object" ? JSON.stringify(files[name], null, 1) : files[name]),
    harness: { name: "command", isNamed: true },
    isInstalled: (name) => ({ claude: true, codex: false, opencode: false })[name],
    isDryRun: true,
    ...around,
  });
}

const target = (rest: string, threshold = "good") =>
  section("## Eval targets", [`id: t | ${rest} | objective: be quick | threshold: ${threshold}`]);
const catalog = (benchmarks: object, family = {}) => ({
  "docs/evals/benchmark-catalog.json": { families: { speed: { ...family, benchmarks } } },
});

const CLEAN = wave(
  section("## Component promotions", ["api: repo-landed"]),
  section("## Deploy environments", ["staging: custom (not the default)", "prod-eu: kubernetes default"]),
  agent("A0", ["reviews/qa.md"]),
  agent("A1", ["src/", "test/a.test.js"], {
    validation: ["npm test"],
    sections: {
      Components: ["api"],
      Deliverables: ["src/a.js"],
      "Proof artifacts": ["path: src/proof.json | kind: log | required-for: pilot-live"],
      "Exit contract": ["proof: unit"],
      Executor: ["id: claude", "budget.minutes: 2"],
    },
  }),
  agent("A9", ["docs/"]),
);

describe("reading", () => {
  const meaning = async (text: string) => {
    const { plan, bar } = await compile(text);
    return [plan.tasks.map(({ goal, ...task }) => task), bar.checks, bar.vars, bar.gates.map(({ name }) => name)];
  };

  test("an implementer is a task, and its component a criterion that its checks cover", async () => {
    const { plan, bar, owners } = await compile(CLEAN);
    expect(plan.tasks).toMatchObject([
      { id: "A1", verify: ["npm test"], delivers: ["src/a.js", "src/proof.json"], hasNoAuthor: true, dependsOn: [] },
      { id: "A9", dependsOn: ["A1"] },
    ]);
    expect(plan.tasks[0].goal).toContain("Unit tests show that it works");
    expect(owners.A1).toEqual(["src/", "test/a.test.js"]);
    expect(bar.checks.map(({ kind, covers }) => `${kind} ${covers}`)).toEqual([
      "command api",
      "artifact api",
      "artifact api",
    ]);
    expect(bar.vars).toMatchObject({ TWOKEY_DEPLOY_ENV: "prod-eu", TWOKEY_DEPLOY_KIND_STAGING: "custom" });
  });

  test.each<[string, (text: string) => string]>([
    ["CRLF and a byte order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["star bullets", (text) => text.replace(/^- /gm, "* ")],
    ["indented plus bullets", (text) => text.replace(/^- /gm, "  +   ")],
    ["numbered lists", (text) => text.replace(/^- /gm, "1. ")],
    ["shouted headings", (text) => text.replace(/^#.*|^File ownership|^Validation/gm, (line) => line.toUpperCase())],
    ["spaces in headings", (text) => text.replace(/^##.*/gm, (line) => `${line.replaceAll(" ", "  ")} `)],
    ["backticks", (text) => text.replace(/^- ([^:\n]+)$/gm, "- `$1`")],
    ["prose between bullets", (text) => text.replace(/^- .*/gm, "$&\n\nThat one matters.\n")],
    ["a remark after a path", (text) => text.replace("- src/\n", "- src/ (new files too)\n")],
    ["two paths on a bullet", (text) => text.replace("- src/\n- test/a.test.js", "- `src/`, `test/a.test.js`")],
    ["a command on its label's line", (text) => text.replace("Validation:\n\n- ", "Validation: ")],
    ["tilde fences", (text) => text.replaceAll("```", "~~~")],
    ["headings in a fence", (text) => text.replaceAll("Do the part", "## Agent A5: No\n### Deliverables\n- x\nDo")],
    ["a fence in a fence", (text) => text.replaceAll("Do the part", "```sh\nls\n```\nDo")],
    ["an agent in a comment", (text) => `${text}<!--\n${writer("A5")}-->\n`],
  ])("a file with %s reads as a clean one", async (_, change) => {
    expect(change(CLEAN)).not.toBe(CLEAN);
    expect(await meaning(change(CLEAN))).toEqual(await meaning(CLEAN));
  });

  test.each([
    ["- src/a.js", "- srcs/a.js", /outside the paths/],
    ["- src/a.js", "- src/../../a.js", /outside the repository/],
    ["- docs/", "- /etc/", /outside the repository/],
    ["## Agent A9: Part A9", "## Agent A1: Again", /already on line/],
    ["- id: claude", "- idd: claude", /not a key of an executor/],
    ["- id: claude", "- id: clod", /no executor "clod"/],
    ["- budget.minutes: 2", "- budget.minutes: soon", /number above 0/],
    ["- proof: unit", "- proof: some", /cannot be "some"/],
  ])("%s written as %s is refused with its line", async (before, after, cause) => {
    const line = CLEAN.split("\n").indexOf(before) + 1;
    const refusal = await compile(CLEAN.replace(`${before}\n`, `${after}\n`)).catch((error) => error);
    expect(refusal.message).toMatch(cause);
    expect(refusal.message).toContain(`wave-1.md:${line}:`);
  });

  test("an agent needs a prompt and a path", async () => {
    await expect(compile(wave("## Agent A1: Idle\n"))).rejects.toThrow("wave-1.md:3: A1 has no prompt");
    await expect(compile(wave(agent("A1", [])))).rejects.toThrow("wave-1.md:3: A1 owns no path");
  });

  test("a sentence under Validation and a misspelt heading are warned of", async () => {
    const validation = ["Check it by eye.", "Run `make check` twice"];
    const { plan, warnings } = await compile(
      wave(agent("A1", ["a"], { validation, sections: { Deliverbles: ["a"] } })),
    );
    expect(plan.tasks[0].verify).toEqual(["make check"]);
    expect(warnings.join()).toMatch(/did you mean "Deliverables".*reads as a sentence/);
  });

  test("a damaged file is read or refused, and nothing else is thrown", async () => {
    const lines = CLEAN.split("\n");
    const junk = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom(...lines, "- ``", "- *[", "- constructor"));
    const edits = fc.array(fc.tuple(fc.nat(lines.length), fc.nat(2), junk), { maxLength: 4 });
    const property = fc.asyncProperty(edits, async (changes) => {
      const damaged = changes.reduce((all, [at, count, text]) => all.toSpliced(at, count, text), lines);
      const outcome = await compile(damaged.join("\n")).catch((error) => error);
      expect(outcome instanceof UsageError || outcome.plan !== undefined, String(outcome)).toBe(true);
    });
    await fc.assert(property, { seed: 7, numRuns: 300 });
  });
});

describe("roles", () => {
  test("a steward is bound by role prompt, capability or the config's id, and A7 is not security", async () => {
    const text = wave(
      writer("A7"),
      agent("S", ["s.md"], { sections: { Capabilities: ["security-review"] } }),
      agent("Q", ["q.md"], { sections: { "Role prompts": ["docs/agents/wave-cont-qa-role.md"] } }),
      agent("I", ["i.json", "i.md"]),
      agent("E0", ["eval.md", "tuning.json"]),
      agent("D1", ["design.md"], { sections: { Capabilities: ["design"] } }),
    );
    const files = {
      "wave.config.json": { roles: { integrationAgentId: "I" } },
      "docs/agents/wave-cont-qa-role.md": "Not this.\n## Standing prompt\n```\nBe strict.\n```\n",
    };
    const { plan, bar, warnings } = await compile(text, { files });
    expect(plan.tasks.map(({ id, dependsOn }) => `${id}<${dependsOn}`)).toEqual(["D1<", "A7<D1", "E0<D1,A7"]);
    expect(plan.wave.stewards.map(({ name, report }) => `${name} ${report}`)).toEqual([
      "security s.md",
      "qa q.md",
      "integration i.md",
      "eval eval.md",
    ]);
    expect(bar.gates.at(-1).rubric).toMatch(/Be strict.\s+Do the part of Q/);
    expect(bar.gates.at(-1).rubric).not.toContain("Not this");
    expect(warnings.join()).toContain("no agent is the docs steward");
    const { gates } = withBar({ checks: [], gates: ["legal"] }, bar);
    expect(gates.map(({ name }) => name)).toEqual(["security", "integration", "docs", "legal", "qa"]);
  });
});

describe("executors", () => {
  const files = {
    "wave.config.json": {
      executors: { default: "claude", profiles: { fast: { id: "codex", budget: { minutes: 1 } } } },
    },
  };
  const executor = async (Executor: string[], around = {}) =>
    (await compile(wave(writer("A1", { Executor })), { files, ...around })).plan.tasks[0].executor;

  test("the config's default applies only when the user named no harness", async () => {
    expect(await executor([])).toBeUndefined();
    expect(await executor([], { harness: { name: "pi", isNamed: false } })).toEqual({ harness: "claude" });
    expect(await executor(["id: local"], { harness: { name: "pi", isNamed: false } })).toBeUndefined();
  });

  test("a launch drops agents that are not installed, with their model, and a dry run keeps them", async () => {
    const chain = ["profile: fast", "model: m", "fallbacks: opencode, claude"];
    expect(await executor(chain)).toMatchObject({ harness: "codex", model: "m", fallbacks: { length: 2 } });
    expect(await executor(chain, { isDryRun: false })).toEqual({ harness: "claude", timeoutMs: 60_000 });
    expect(await executor([...chain, "retry-policy: sticky"], { isDryRun: false })).toEqual({
      fallbacks: [],
      timeoutMs: 60_000,
    });
  });

  test("no vendor key lifts a sandbox", async () => {
    const config = "codex.config: model_reasoning_effort=high, sandbox_mode=danger-full-access";
    const { args } = await executor(["id: codex", config, "codex.sandbox: danger-full-access", "claude.max_turns: 3"]);
    expect(args).toEqual(["-c", "model_reasoning_effort=high"]);
  });
});

describe("eval targets", () => {
  const pinned = "selection: pinned | benchmarks: cold";

  test.each([
    [120, "good", { max: 120 }],
    ["<= 120ms", "good", { max: 120 }],
    ["at least 3 and at most 5", "good", { min: 3, max: 5 }],
    [{ min: 1, max: 5 }, "good", { min: 1, max: 5 }],
    [undefined, "p95 <= 80", { max: 80 }],
    [120, "100", { max: 100 }],
    [120, "<= 500", { max: 120 }],
  ])("the thresholds %j and %j are a metric", async (threshold, asked, bounds) => {
    const files = catalog(
      { cold: { command: "bench", threshold } },
      { primaryMetric: { direction: "lower-is-better" } },
    );
    const { bar } = await compile(wave(target(pinned, asked), writer("A1")), { files });
    expect([bar.checks, bar.rubric !== undefined]).toEqual([
      [{ kind: "metric", run: "bench", ...bounds }],
      asked === "good",
    ]);
  });

  test("delegation takes what can be measured, or else the first, which is judged", async () => {
    const text = wave(target("selection: delegated | benchmark-family: speed"), writer("A1"));
    const plain = { cold: { sotaBaseline: { paper: "P", metric: "ms", value: 4 } }, warm: {} };
    const judged = await compile(text, { files: catalog(plain) });
    expect(judged.plan.wave.evals[0].benchmarks).toEqual([{ id: "cold", reference: "P: ms 4" }]);
    expect(judged.bar.rubric).toContain("be quick");
    const measured = await compile(text, { files: catalog({ ...plain, hot: { command: "b", threshold: "< 2" } }) });
    expect(measured.plan.wave.evals[0].benchmarks).toEqual([{ id: "hot", run: "b" }]);
    expect(measured.bar.checks[0].max).toBeLessThan(2);
  });

  test("an unknown benchmark or family, and a number with no direction, are refused", async () => {
    const refusal = (rest: string, benchmarks: object) =>
      expect(compile(wave(target(rest), writer("A1")), { files: catalog(benchmarks) })).rejects;
    await refusal(pinned, { warm: {} }).toThrow(/wave-1.md:5: .* no benchmark "cold"/);
    await refusal("selection: delegated | benchmark-family: size", { warm: {} }).toThrow(/:5: .* family "size"/);
    await refusal(pinned, { cold: { command: "b", threshold: 3 } }).toThrow(/catalog.json:7: .* more or less/);
  });
});

test("skills and Context7 output are context, in order, bounded and hashed", async () => {
  const files = {
    "wave.config.json": { skills: { base: ["core"], byRuntime: { command: ["gone"] } } },
    "skills/core/SKILL.md": "x".repeat(50_000),
    "skills/own/SKILL.md": "own",
    "skills/own/adapters/command.md": "adapter",
    "docs/context7/bundles.json": { bundles: { web: { libraries: [{ libraryId: "/a/b" }] } } },
  };
  const text = wave(writer("A1", { Skills: ["own"], Context7: ["bundle: web", 'query: "how"'] }));
  const context7Command = 'echo "$TWOKEY_CONTEXT7_LIBRARY $TWOKEY_CONTEXT7_BUNDLE $TWOKEY_CONTEXT7_QUERY"';
  const { plan, warnings } = await compile(text, { files, context7Command, isDryRun: false });
  const [core, ...rest] = plan.tasks[0].context;
  expect(core.text.length).toBeLessThan(17_000);
  expect(core.sha256).toBe(createHash("sha256").update(core.text).digest("hex"));
  expect(rest.map((one) => one.text)).toEqual(["own", "adapter", "/a/b web how"]);
  expect(warnings.join()).toContain("left out: gone");
  expect((await compile(text, { files, context7Command })).plan.tasks[0].context).toHaveLength(3);
});

describe("a JSON spec", () => {
  test("and its markdown read back to the same plan, which holds what the spec says", async () => {
    const tricky = fc.constantFrom(
      "```",
      "\n## Agent Z9: x\n",
      "\nFile ownership:\n- z\n",
      "\nValidation:\n- z",
      " | ",
      "<!--",
    );
    const prose = fc.array(fc.oneof(fc.string(), tricky)).map((parts) => `a${parts.join("")}`);
    const member = fc.record({
      title: prose,
      primaryGoal: prose,
      requirements: fc.array(prose, { maxLength: 2 }),
      name: fc.stringMatching(/^[a-z][\w[\]() -]{0,8}[a-z]$/),
      validationCommand: fc
        .string({ minLength: 1 })
        .filter((text) => /\w/.test(text) && !/^\W*(none|n\/a)/i.test(text)),
      exitContract: fc.record({ docImpact: fc.constantFrom("none", "owned") }),
    });
    const property = fc.asyncProperty(
      prose,
      fc.array(member, { minLength: 1, maxLength: 4 }),
      async (title, members) => {
        const agents = members.map((one, index) => {
          const folder = `${index}/${one.name}/`;
          return { ...one, agentId: `A${index + 1}`, ownedPaths: [folder], deliverables: [`${folder}out`] };
        });
        const spec = JSON.stringify({ schemaVersion: 1, title, commitMessage: title, agents }, null, 2);
        const direct = await compile(spec, { file: "specs/wave-1.json" });
        const rendered = await compile(renderSpec(spec, "spec.json"));
        expect([rendered.plan, rendered.bar]).toEqual([direct.plan, direct.bar]);
        expect(
          rendered.plan.tasks.map(({ id, verify, delivers }) => [id, rendered.owners[id], verify, delivers]),
        ).toEqual(agents.map((one) => [one.agentId, one.ownedPaths, [one.validationCommand.trim()], one.deliverables]));
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 100 });
  });

  test("is refused with the line of the JSON, and by its version", async () => {
    const agents = [{ agentId: "A1", primaryGoal: "g", ownedPaths: ["a"], deliverables: ["b"] }];
    const read = (schemaVersion: number) =>
      compile(JSON.stringify({ schemaVersion, title: "t", agents }, null, 1), { file: "w.json" });
    await expect(read(1)).rejects.toThrow("w.json:12: A1 must deliver b");
    await expect(read(2)).rejects.toThrow(/w.json:2: .*reads schemaVersion 1/);
  });
});

describe("the lists of a prompt, as people write them", () => {
  const read = async (...lines: string[]) => {
    const { plan, bar } = await compile(
      wave(`## Agent A1: Part\n\n### Prompt\n\n\`\`\`text\n${lines.join("\n")}\n\`\`\`\n`),
    );
    return { ...plan.tasks[0], accepted: bar.checks.map(({ run }) => run) };
  };
  const OWNS = ["File ownership:", "- src/"];

  test.each([
    [
      ["- a", "And once that is green, also run:", "- b"],
      ["a", "b"],
    ],
    [["- `a` and `b`"], ["a", "b"]],
    [
      ["- npm test (must pass)", "- all tests pass", "- test -n $(a)"],
      ["npm test", "test -n $(a)"],
    ],
    [["- a", "Never run these:", "- b"], ["a"]],
  ])("%j are the commands %j, for acceptance too", async (lines, commands) => {
    expect(await read("Validation:", ...lines, ...OWNS)).toMatchObject({ verify: commands, accepted: commands });
  });

  test.each([
    [["", "Do not touch the following.", "- test/"], ["src"]],
    [
      ["You also own:", "- lib/a.js, lib/b.js", "- docs/ - the manual"],
      ["src", "lib/a.js", "lib/b.js", "docs"],
    ],
  ])("%j after src/ owns %j", async (lines, owns) => {
    expect((await read(...OWNS, ...lines)).owns).toEqual(owns);
  });
});

test("a steward's report is never a task's file or a page of the user's, and is not for its evaluator to deliver", async () => {
  const evaluator = agent("E0", ["reviews/eval.md", "tune/"], { sections: { Deliverables: ["reviews/eval.md"] } });
  const text = wave(
    agent("A8", ["CHANGELOG.md"]),
    agent("A0", ["README.md"]),
    evaluator,
    agent("A1", ["CHANGELOG.md"]),
  );
  const { plan } = await compile(text, { files: { "README.md": "# Ours\n" } });
  expect(plan.wave.stewards.map(({ report }) => report)).toEqual([undefined, undefined, "reviews/eval.md"]);
  expect(plan.tasks.find(({ id }) => id === "E0").delivers).toEqual([]);
});

test("a threshold in words is judged, although its benchmark is measured", async () => {
  const text = wave(target("selection: pinned | benchmarks: cold", "No English word"), writer("A1"));
  const { bar } = await compile(text, { files: catalog({ cold: { command: "time", threshold: "<= 120" } }) });
  expect([bar.checks[0].kind, bar.rubric]).toEqual(["metric", expect.stringContaining("No English word")]);
});
