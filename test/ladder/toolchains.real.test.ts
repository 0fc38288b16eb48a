import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { swap } from "../support/scenario.ts";
import { sealed } from "./rig.ts";

const python = (name, n) => `from double import double\n\ndef test_${name}():\n    assert double(${n}) == ${n * 2}\n`;
const go = (name, n) =>
  `package doubler\n\nimport "testing"\n\nfunc Test_${name}(t *testing.T) {\n\tif Double(${n}) != ${n * 2} {\n\t\tt.Fatal("wrong")\n\t}\n}\n`;
const rust = (name, n) => `#[test]\nfn ${name}() {\n    assert_eq!(doubler::double(${n}), ${n * 2});\n}\n`;

// Each project's function is right for 5 alone.
const PROJECTS = {
  "python3 -m pytest": {
    file: "double.py",
    files: { "double.py": "def double(n):\n    return n + 5\n", "test_five.py": python("five", 5) },
    held: { path: "test_unseen.py", content: python("unseen", 7) },
    broken: "n * (",
  },
  "go test ./...": {
    file: "double.go",
    files: {
      "go.mod": "module example.com/doubler\n\ngo 1.19\n",
      "double.go": "package doubler\n\nfunc Double(n int) int { return n + 5 }\n",
      "five_test.go": go("five", 5),
    },
    held: { path: "unseen_test.go", content: go("unseen", 7) },
    broken: "absent",
  },
  "cargo test --offline": {
    file: "src/lib.rs",
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": '[package]\nname = "doubler"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "pub fn double(n: i32) -> i32 { n + 5 }\n",
      "tests/five.rs": rust("five", 5),
    },
    held: { path: "tests/unseen.rs", content: rust("unseen", 7) },
    broken: "absent",
  },
};

// Held-out tests get an empty build cache, which takes Go a long time to fill, so Go is left to `npm run test:runners`.
const CHOSEN = Object.entries(PROJECTS).filter(([check]) => !check.startsWith("go ") || process.env.ALL_RUNNERS);

test.each(CHOSEN)("`%s` runs held-out tests without a trace, and probes", async (check, project) => {
  const { file, files, held, broken } = project;
  const run = await sealed({ checks: [check], holdout: [held] }, { files });
  expect(run.baseline.rungs.at(-1).fault).toEqual({ code: "holdout-failed", count: 1 });

  const appended = ["n * 3", "n + 5", broken].map((after) => ({ file, before: "n * 2", after, run: check }));
  const { ladder, steps } = await run.after(swap(file, "n + 5", "n * 2"), { appended });
  expect(steps.slice(0, 2)).toEqual(["command pass", "holdout pass"]);
  expect(ladder.rungs.slice(2).map(({ mutant }) => mutant.why ?? mutant.outcome)).toEqual([
    "killed",
    "survived",
    "does-not-build",
  ]);
  expect(run.scenario.sh(`cd ${run.state}; grep -rlE '_unseen|unseen\\.rs' rooms output || :`)).toBe("");
});

test("in place, Python's bytecode neither hides a mutant of the same size nor keeps it", async () => {
  const { file, files } = PROJECTS["python3 -m pytest"];
  const check = "python3 -c 'from double import double; assert double(7) == 14'";
  const run = await sealed(
    { checks: [check, { kind: "probe", file, before: "n * 2", after: "n * 3" }], inPlace: true },
    { files },
  );
  expect((await run.after(swap(file, "n + 5", "n * 2"))).last.mutant.outcome).toBe("killed");
  expect(run.scenario.sh(`${check} && echo right`)).toBe("right");
});

test("a type error from tsc is no kill, and a failed assertion after it compiles is", async () => {
  const tsc = fileURLToPath(new URL("../../node_modules/.bin/tsc", import.meta.url));
  const check = `${tsc} --module commonjs --outDir dist double.ts && node -e 'assert.equal(require("./dist/double").double(7), 14)'`;
  const files = { ".gitignore": "dist\n", "double.ts": "export const double = (n: number): number => n + 5;\n" };
  const run = await sealed({ checks: [check] }, { files });
  const appended = ["String(n)", "n * 3"].map((after) => ({ file: "double.ts", before: "n * 2", after, run: check }));
  const { ladder } = await run.after(swap("double.ts", "n + 5", "n * 2"), { appended });
  expect(ladder.rungs.slice(1).map(({ mutant }) => mutant.why ?? mutant.outcome)).toEqual(["does-not-build", "killed"]);
});
