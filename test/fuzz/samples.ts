// One good input for each parser, which uses as much of its grammar as a few lines can.

const FENCE = "```";

export const CONTRACTS = [
  `goal: handle empty input
criteria: [{ id: C1, text: it parses }]
checks:
  - { run: &test npm test, covers: C1 }
  - { kind: metric, run: "node bench.js", max: 120 }
  - { kind: probe, file: src/a.js, before: "=== 0", after: "=== 1", run: *test }
files:
  - path: test/a.test.js
    content: |
      check();
protect: [fixtures/**]
env: [TOKEN]
`,
  `{ // the gates
  "format": "orchestrator-workflow-verification-set/v1", /* first */
  "extras": [{ "cwd": "app", "argv": ["npm", "test"] }] }`,
];

export const ALLOWED =
  '{ "allow": [{ "path": "test/**", "tests": ["answers"], "how": "change", "because": "to 200" }] }';

export const TESTS = {
  "a.test.js":
    'describe("a", () => {\n  it.each([1])(`is so`, (n) => { /* c */ expect(f(/[/]/, n)).toBe("x"); });\n});\n',
  "test_a.py":
    'class A(TestCase):\n    @skip("no")\n    def test_a(self):\n        """doc"""\n        assert f(1) == 2  # c\n',
  "a_test.go": 'func TestA(t *testing.T) {\n\tt.Run("b", func(t *testing.T) { if f(`x`) != 2 { t.Fatal("no") } })\n}\n',
  "a.rs": "#[test]\n#[should_panic]\nfn a<'a>() { assert_eq!(f(r#\"x\"#, 'y'), 2); }\n",
};

export const PLAN = `phases:
  - &api { id: api, goal: add it, verify: npm test, owns: [src/api/**], delivers: src/api/a.ts, group: 1 }
  - <<: *api
    id: ui
    forbids: docs
    dependsOn: [api]
    executor: codex:small
`;

export const CONFIG =
  "verify-cmd: [npm test]\nbudget-tokens: 500k\nbudget-usd: 2.5\nbudget-time: 1h30m\nfallback: pi:m\n";
export const COSTS = "big: { input: 3, output: $15.5 }\nsmall: 0.25\n";

export const WAVE = `# Wave 1 - Pages

**Commit message**: \`Add pages\`

## Eval targets

- id: speed | selection: pinned | benchmarks: load | objective: be quick | threshold: <= 120

## Agent A1: Pages

### Executor

- id: codex

### Deliverables

- \`src/a.ts\` the page

### Prompt

${FENCE}text
Write the page.

Validation:
- \`npm test\`

File ownership (only touch these paths):
- src/
${FENCE}
`;

export const WAVE_SPEC = JSON.stringify({
  schemaVersion: 1,
  wave: 1,
  title: "Pages",
  agents: [{ agentId: "A1", title: "Pages", primaryGoal: "Write it", ownedPaths: ["src/"], validationCommand: "true" }],
});

export const CATALOG = JSON.stringify({ families: { web: { benchmarks: { load: { command: "x", threshold: 1 } } } } });

export const SHELL = `set -e; A="x {{title}}" # a comment
for f in {{tags}}; do echo "$f" 'y' \${A:-z} $(basename {{title}}) \`date\` > out 2>&1; done
case $A in a|b) echo $(( {{size}} + 1 )) ;; esac
cat <<END | sort && [ -n "$A" ]
{{title}}
END`;

export const script = (body: string) => `---\npassthrough: true\n---\n${FENCE}bash\n${body}\n${FENCE}\n`;

export const TEMPLATE = `---
title: Write {{title}}
outputs: ["out/{{taskId}}.md"]
checks:
  - { id: long, cmd: "test -s {{title}}" }
---
Write about {{title}} and {{tags}}.

${FENCE}sh
echo {{size}}
${FENCE}
`;

export const PARAMS = `params:
  title: { type: string, required: true }
  size: { type: number, default: 3 }
  tags: { type: list, default: [a] }
`;

export const SPAWN = "template: page\ndepends_on: [b]\nparams:\n  title: it's here\n  size: 4\n  tags: [x, 'y z']\n";

const NOTE = { kind: "request", to: "operator", text: "may I?", blocking: true };
export const OUTBOXES = [
  `${JSON.stringify(NOTE)}\n{"kind":"fact","to":"src/a.ts","text":"b"}\n`,
  JSON.stringify([NOTE]),
];

export const GOALS = ["Use 4 subagents to fix the parser.", "Fix the `parser`. Then test it, and use three subagents"];

const PROBE = { file: "src/a.js", before: "a", after: "b" };
const amid = (value: object) => `Here it is.\n${FENCE}json\n${JSON.stringify(value)}\n${FENCE}\nThat is all.`;
export const REVIEW = amid({ verdict: "veto", findings: [{ severity: "high", description: "d" }], probes: [PROBE] });
export const DRAFT = amid({ checks: [{ run: "npm test" }], files: [{ path: "test/a.js", content: "x" }], rubric: "r" });
export const PLANNED = amid({ phases: [{ id: "a", goal: "g", verify: "true", owns: ["src"], delivers: ["src/a"] }] });
export const WORKED = `Done.\nPROBE: ${JSON.stringify(PROBE)}\n**BLOCKED:** the test is wrong`;
export const RATE_LIMIT = "429 usage limit reached. Try again in 1 hour 20 minutes, or at 3:05 pm (UTC)";
export const OUTPUT =
  "2026-01-02T03:04:05.678Z FAIL /tmp/x1/a.js:12:3 at 0x7ffe12 pid 4242 in 1.25s (15 ms) 127.0.0.1:8080";
export const JUNIT = `<?xml version="1.0"?><testsuites><testsuite name="s" file="/project/a.js">
<testcase classname="c" name="a &amp; b"/><testcase name="f"><failure><![CDATA[no]]></failure></testcase></testsuite></testsuites>`;
