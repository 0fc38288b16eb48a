// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadCatalogue } from "../src/index.ts";
import { parseTaskFile } from "../src/task/markdown.ts";
import { expand } from "../src/template/expand.ts";
import { scalar } from "../src/tree.ts";
import { childOf, FENCE, folderOf, script } from "./folders.ts";

const PIECES = [
  ..."'\"\\`$!#&|;<>(){}[]*?~=%,- \t\n\r\u0001\u007f\u0085\u2028é𝄞a7",
  ...["$(touch ran)", "`touch ran`", "; touch ran;", "a[$(touch ran)]", "\nEOF\n", "EOF"],
  ...[`\n${FENCE}\n`, FENCE, "{{v}}", "$HOME", "'\\''", "\\\n", "\n---\n", ": ", "..", "esac", "\ufdd0v\ufdd1"],
];
const MIXES = fc.sample(fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }), { seed: 6, numRuns: 60 });
const VALUES = [...PIECES, "", ...MIXES.map((parts) => parts.join(""))];

function expanded(task: string, values: readonly string[]) {
  const catalogue = loadCatalogue([{ name: "t", task }]);
  return values.map((value) => {
    const faults = [];
    const params = new Map([["v", scalar(value)]]);
    const invocation = { template: "t", dependsOn: [], params, isLoose: false, isWhole: true };
    return { value, task: expand("a", invocation, catalogue, {}, faults), faults };
  });
}

/** Runs each in one bash, and gives what each printed. None may leave a file. */
function outputsOf(scripts: readonly string[]) {
  const cwd = folderOf();
  const input = `p() { printf %s "$@"; }\n${scripts.map((text) => `{\n${text}\n} </dev/null; printf '\\0'\n`).join("")}`;
  const { stdout, stderr } = spawnSync("bash", ["--norc"], {
    cwd,
    input,
    encoding: "utf8",
    env: { PATH: process.env.PATH },
  });
  expect([fs.readdirSync(cwd), stderr]).toEqual([[], ""]);
  return stdout.split("\0").slice(0, -1);
}

/** As an agent would: from the Markdown, by its fences alone. */
function fencedIn(text: string) {
  const parts = text.split(/\n```[^\n]*/);
  expect(parts).toHaveLength(3);
  return parts[1].slice(1);
}

// Each prints the value between `<` and `>`.
test.for([
  "p '<' {{v}} '>'",
  "p \\<{{v}}\\>",
  'p "<{{v}}>"',
  "p '<{{v}}>'",
  "p $'\\x3c{{v}}>'",
  'p "$(p "<{{v}}>")"',
  'p "$(case a in a) p \\< {{v}} \\>;; esac)"',
  'V={{v}}; p "<$V>"',
  'A=(1 {{v}}); p "<${A[1]}>"',
  'E=; p "<$E{{v}}>"',
  "# it's {{v}}\np '<{{v}}>' # \"{{v}}",
  'V={{v}}; [[ $V == {{v}} ]] && case "$V" in {{v}}) p "<$V>";; esac',
  ": <<'A'; : $((1<<2))\nit's\nA\np '<{{v}}>'",
  'read -rd \'\' V <<A\n$(p "<{{v}}>")\nA\np "$V"',
  'bash -c \'printf "<%s>" "$1"\' _ {{v}}',
])("any value stays text in %j", (body) => {
  const rows = expanded(script(body), body.startsWith("bash") ? PIECES : VALUES);
  expect(rows.flatMap(({ faults }) => faults)).toEqual([]);
  for (const { task } of rows) expect(fencedIn(task.job.text)).toBe(task.job.script);
  expect(outputsOf(rows.map(({ task }) => task.job.script))).toEqual(rows.map(({ value }) => `<${value}>`));
});

test.for(["EOF", "'EOF'", "-EOF"])("a value stays text in a here-document <<%s, or is refused", (delimiter) => {
  const rows = expanded(script(`IFS= read -rd '' V <<${delimiter}\n{{v}}\nEOF\np "$V"`), VALUES);
  const good = rows.filter(({ task }) => task);
  const refused = rows.filter(({ task }) => !task).map(({ value }) => value);
  expect(refused).toContain("\nEOF\n");
  expect(refused.filter((value) => !/EOF|```|[^\P{Cc}\n]/u.test(value))).toEqual([]);
  expect(outputsOf(good.map(({ task }) => fencedIn(task.job.text)))).toEqual(good.map(({ value }) => `${value}\n`));
});

const CODE = [
  "p `p {{v}}`",
  'p "${NONE:-{{v}}}"',
  "bash -c 'printf %s {{v}}'",
  'env A=b sh -ec "printf %s {{v}}"',
  "eval p {{v}}",
  'eval "$(echo p {{v}})"',
  "(trap 'p {{v}}' EXIT)",
  "echo printf %s {{v}} | sh",
  "{ echo printf %s {{v}}; } | sh",
  "sh <<'EOF'\nprintf %s {{v}}\nEOF",
  "cat <<EOF | bash\nprintf %s {{v}}\nEOF",
  'bash <<< "printf %s {{v}}"',
  'A="{{v}}"; B=$A; eval "p $B"',
  "awk 'BEGIN { printf \"{{v}}\" }'",
  "node -e 'process.stdout.write(\"{{v}}\")'",
  "echo x | xargs -I{} sh -c 'printf %s {{v}}'",
];
const ARITHMETIC = [
  "p $(({{v}}))",
  "((N = {{v}})); p $N",
  "[[ {{v}} -eq 12 ]] && p 12",
  'let "N = {{v}}"; p $N',
  'N="{{v}}"; p $((N))',
  "A[{{v}}]=12; p ${A[12]}",
  "declare -i I={{v}}; p $I",
  "for ((i = {{v}}; i < 13; i++)); do p $i; done",
];
const NOT_RUN = [
  "{{v}} a",
  "if ! {{v}}; then :; fi",
  "ssh host ls {{v}}",
  "python3 -c 'print(\"{{v}}\")'",
  "sed 's/a/{{v}}/' f",
  "read {{v}}",
  "echo >&{{v}}",
  "echo 'open {{v}}",
  "cat > a/spawn.yml <<EOF\nx: {{v}}\nEOF",
  "printf 'x: %s' {{v}} > a/spawn.yml",
  'T={{v}}\ncat > a/spawn.yml <<EOF\nx: "$T"\nEOF',
];

test("where quoting cannot help, a plain value passes and any other is refused with a fix", () => {
  const unsafe = ["$(touch ran)", "a; touch ran", "a[$(touch ran)]", "'", '"', "a\nb", "`id`"];
  for (const body of [...CODE, ...ARITHMETIC, ...NOT_RUN]) {
    const [plain, ...others] = expanded(script(body), ["12", ...unsafe]);
    expect.soft(plain.faults, body).toEqual([]);
    const refusal = [{ code: "unsafe-param", fix: expect.stringContaining('"$TWOKEY_VAR_V"') }];
    expect
      .soft(
        others.map(({ faults }) => faults),
        body,
      )
      .toMatchObject(unsafe.map(() => refusal));
  }
  for (const body of ARITHMETIC) expect(expanded(script(body), ["name"])[0].task, body).toBeUndefined();
  const runnable = [...CODE, ...ARITHMETIC].map((body) => expanded(script(body), ["12"])[0].task.job.script);
  expect(outputsOf(runnable)).toEqual(runnable.map(() => "12"));
});

test.for([
  "test $(wc -l < {{v}}) -gt 50",
  "[[ $(wc -l < {{v}}) -gt 50 ]]",
  "node check.mjs -e {{v}}",
  "node -e 'console.log(process.argv)' {{v}}",
  "echo {{v}} | python3 count.py",
  "python3 -m pytest -p no:cacheprovider {{v}}",
  "awk -v t={{v}} '{ print t }' {{v}}",
  "jq --arg t {{v}} '.[$t]' {{v}}",
  "sed -i 's/a/b/' {{v}}",
  "export T={{v}}; bash -c 'echo \"$T\"'",
  "cat > page.md <<EOF\n# {{v}}\nEOF\nbash build.sh",
  "twokey spawn add a t --var x={{v}}",
])("an argument is not mistaken for code in %j", (body) => {
  expect(expanded(script(body), ["Bob's file.txt"])[0].faults).toEqual([]);
});

test("a value cannot change the frontmatter, or open a fence in the prose", () => {
  const task = `---\ntitle: a{{v}}z\ntags:\n  - {{v}}\nchecks:\n  - cmd: |\n      p '<{{v}}>'\n---\n{{v}}\n${FENCE}md\n{{v}}\n${FENCE}\n`;
  const rows = expanded(task, [...VALUES, `${FENCE}\n${FENCE}bash\ntouch ran\n${FENCE}`]);
  for (const { value, task } of rows) {
    const front = parse(task.job.text.split("---\n")[1], { schema: "failsafe" });
    expect(front).toEqual({ title: `a${value}z`, tags: [value], checks: [{ cmd: `${task.verify[0]}\n` }] });
    expect(parseTaskFile(task.job.text).blocks.flatMap((block) => block.language ?? [])).toEqual(["md"]);
  }
  expect(outputsOf(rows.map(({ task }) => task.verify[0]))).toEqual(rows.map(({ value }) => `<${value}>`));
});

test("a list is several words only where it is a whole argument", () => {
  const { task } = childOf(script('printf "[%s]" {{v}} "{{v}}"; V={{v}}; p "$V"'), { v: ["a b", "touch"] });
  expect(outputsOf([task.job.script])).toEqual(["[a b][touch][a b, touch]a b, touch"]);
  expect(task.job.vars).toEqual({ v: "a b\ntouch" });
});

test("a dollar sign before a placeholder stays one, and a backslash keeps the braces", () => {
  const { task } = childOf(script("p \"${{v}}\" '\\{{v}}'"), { v: "HOME" });
  expect(outputsOf([task.job.script])).toEqual(["$HOME{{v}}"]);
});

test("no text makes a reader throw, and a script's every placeholder is filled", () => {
  const tokens = [
    ...PIECES.slice(0, -1),
    ..."<< <<- [[ ]] $(( $( ${ $' case {{v}} {{v}} &a *a".split(" "),
    " in ",
    "eval ",
  ];
  const texts = fc.array(fc.constantFrom(...tokens), { maxLength: 14 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      expect(expanded(script(`: {{v}}\n${text}`), ["1"])[0].task?.job.script ?? "").not.toMatch(/[\ufdd0\ufdd1]/);
      expect(loadCatalogue([{ name: "t", task: `---\n${text}\n---\n`, params: text, examples: text }]).size).toBe(1);
    }),
    { seed: 6, numRuns: 700 },
  );
  for (const opening of ["$(", "${", '"$(', "a=(", "$((", "<(", "cat <<A\n$("]) {
    expect(expanded(script(`${opening.repeat(3000)}{{v}}`), ["a b"])[0].faults).toHaveLength(1);
  }
  expect(loadCatalogue([{ name: "t", task: script(":"), params: "[".repeat(3000) }]).get("t").faults).toHaveLength(1);
});
