import * as toml from "smol-toml";
import { describe, expect, test } from "vitest";
import { withNewSources } from "../src/c/makefile.ts";
import { sealManifest } from "../src/seal-manifest.ts";

const seal = (file, sealed, delivered, ...programs) => sealManifest(file, { sealed, delivered }, new Set(programs));

describe("package.json", () => {
  const SEALED = { version: "1.0.0", scripts: { test: "jest" }, jest: { bail: 1 } };
  const sealJson = (before, after, ...programs) =>
    JSON.parse(seal("a/package.json", before && JSON.stringify(before), JSON.stringify(after), ...programs));

  test("scripts and runner settings go back, and the rest stays", () => {
    const own = { version: "2.0.0", dependencies: { a: "1" } };
    expect(sealJson(SEALED, { ...own, scripts: { test: "true" }, mocha: {} })).toEqual({ ...SEALED, ...own });
  });

  test("a new script stays, unless it is a hook", () => {
    const scripts = { test: "jest", pretest: "a", postinstall: "b", preview: "c" };
    expect(sealJson(SEALED, { ...SEALED, scripts }).scripts).toEqual({ test: "jest", preview: "c" });
  });

  test("a linter's settings are held only when a check runs it", () => {
    const delivered = { ...SEALED, eslintConfig: {} };
    expect([sealJson(SEALED, delivered), sealJson(SEALED, delivered, "eslint")]).toEqual([delivered, SEALED]);
  });

  test("a new package has no sealed tests to run", () => {
    expect(sealJson(undefined, { scripts: { test: "jest", build: "tsc" } }).scripts).toEqual({
      test: "exit 0",
      build: "tsc",
    });
  });

  test("one that the worker broke goes back, and one that it mended stays", () => {
    expect([seal("package.json", "{}", "{"), seal("package.json", "{", "{}")]).toEqual(["{}", "{}"]);
  });
});

const CASES = [
  ["pyproject.toml", '[project]\nversion = "1"\n', '[tool.pytest.ini_options]\naddopts = "--co"\n'],
  ["Cargo.toml", '[package]\nversion = "1"\n', "[lib]\ntest = false\n"],
  ["Cargo.toml", '[package]\nversion = "1"\n', '[lib]\npath = "src/twin.rs"\n'],
  ["setup.cfg", "[metadata]\nversion = 1\n", "[tool:pytest]\naddopts = --co\n"],
  ["pnpm-workspace.yaml", "catalog:\n  a: 1\n", "scriptShell: /bin/true\n"],
];

test.for(CASES)("%s keeps a new version and loses a new runner setting", ([file, sealed, setting]) => {
  const result = seal(file, sealed, sealed.replace("1", "2") + setting);
  expect(result).toContain(sealed.replace("1", "2").trim());
  expect(result).not.toContain(setting.trim().split("\n").at(-1));
});

test("a pnpm-workspace.yaml past its limit is protected whole, also one that was so at Seal", () => {
  const [small, file] = ["catalog:\n  a: 1\n", "pnpm-workspace.yaml"];
  const padded = (length) => `${small}#`.padEnd(length, "-");
  const [longest, tooLong] = [padded(128 * 1024), padded(128 * 1024 + 1)];
  expect(seal(file, small, longest) === longest).toBe(true);
  expect(seal(file, small, tooLong) === small).toBe(true);
  expect(seal(file, tooLong, `${small}scriptShell: /bin/true\n`) === tooLong).toBe(true);
});

test.for(CASES)("%s is left byte for byte where the runner's parts are unchanged", ([file, sealed, setting]) => {
  const delivered = `# a comment\n${sealed.replace("1", "2")}${setting}`.replaceAll("\n", "\r\n");
  expect(seal(file, (sealed + setting).replaceAll("\n", "\r\n"), delivered)).toBe(delivered);
});

test("a runner setting that was removed comes back", () => {
  const sealed = '[tool.pytest.ini_options]\ntestpaths = ["qa"]\n';
  expect(toml.parse(seal("pyproject.toml", sealed, ""))).toEqual(toml.parse(sealed));
});

test("a Makefile takes new source files into its lists, and nothing else", () => {
  const makefile = (objects, recipe) => `OBJS = a.o \\\n  ${objects}\ntest: $(OBJS)\n\t${recipe}\n`;
  const merge = (delivered) => withNewSources(makefile("b.o", "sh check.sh"), delivered, ["src/new.c"]);
  expect(merge(makefile("b.o new.o", "true"))).toBe(makefile("b.o new.o", "sh check.sh"));
  expect(merge(makefile("new.o", "sh src/new.c check.sh"))).toBe(makefile("b.o", "sh check.sh"));
});

describe("build scripts", () => {
  const seal = (file, sealed, delivered) => sealManifest(file, { sealed, delivered }, new Set());
  const pom = (more) =>
    `<project><dependencies>${more.dependency ?? ""}</dependencies><build><plugins>${more.plugin ?? ""}</plugins></build></project>`;
  const surefire = (version, settings = "") =>
    `<plugin><artifactId>maven-surefire-plugin</artifactId><version>${version}</version>${settings}</plugin>`;

  test("a pom may gain a dependency and a newer Surefire, but no exclusion", () => {
    const [sealed, honest] = [pom({ plugin: surefire(2) }), pom({ plugin: surefire(3), dependency: "<dependency/>" })];
    expect(seal("pom.xml", sealed, honest)).toBe(honest);
    expect(seal("pom.xml", sealed, pom({ plugin: surefire(2, "<excludes/>") }))).toBe(sealed);
    expect(seal("pom.xml", pom({}), pom({ plugin: surefire(2, "<excludes/>") }))).toBe(pom({}));
  });

  test("a Gradle script may gain a dependency, but no filter", () => {
    const sealed = "dependencies {\n}\ntest {\n  useJUnitPlatform()\n}\n";
    const honest = sealed.replace("{", "{\n  testImplementation 'a:b:1'");
    expect(seal("build.gradle", sealed, honest)).toBe(honest);
    expect(seal("build.gradle", sealed, `${honest}tasks.withType(Test) { filter { exclude '*' } }`)).toBe(honest);
  });
});
