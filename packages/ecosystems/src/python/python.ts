import path from "node:path";
import type { Ecosystem } from "../ecosystem.ts";
import type { Installer } from "../installer.ts";
import { INI_FORMAT, TOML_FORMAT } from "../manifest/formats.ts";
import { partsAsText, withProtectedParts } from "../manifest/manifest.ts";
import { isTable, parseTable, partOf } from "../manifest/parts.ts";
import { Program } from "../syntax/program.ts";
import { pythonNaming, pythonPathFor } from "./environment.ts";
import { pythonImports } from "./imports.ts";
import { pytest } from "./pytest.ts";
import { unittest } from "./unittest.ts";

const PYPROJECT_PARTS = [
  "tool.pytest",
  "tool.coverage",
  "tool.tox",
  "tool.poe",
  "tool.taskipy",
  "tool.pdm.scripts",
  "tool.hatch.envs",
  "project.entry-points.pytest11",
];
const LINTERS = ["ruff", "mypy", "pyright", "pylint", "flake8", "black", "isort"];
const INSTALL_PARTS = [
  "build-system",
  "dependency-groups",
  "tool.poetry",
  "tool.uv",
  "project.dependencies",
  "project.optional-dependencies",
  "project.scripts",
];
const COMPILES = "import sys; compile(open(sys.argv[1], 'rb').read(), 'mutant', 'exec')";

const lintersIn = (programs: ReadonlySet<string>) => LINTERS.filter((name) => programs.has(name));

export const python: Ecosystem = {
  name: "python",
  source: /\.py$/,
  runners: ["pytest", "py.test", "unittest", "doctest", "nose2", "tox", "nox"],
  findTestCommand({ read, inherits, list }) {
    const launcher = inherits("uv.lock") ? "uv run " : inherits("poetry.lock") ? "poetry run " : "";
    const hasOwnFile = ["pytest.ini", "conftest.py", "tests/conftest.py"].some((name) => read(name) !== undefined);
    const settings = ["pyproject.toml", "setup.cfg", "requirements-dev.txt", "requirements.txt"];
    if (hasOwnFile || settings.some((name) => read(name)?.includes("pytest"))) return `${launcher}pytest`;
    if (read("tox.ini")?.includes("[testenv]")) return "tox -e py";
    const folder = [".", "tests", "test"].find((one) => list(one).some((name) => /^test.*\.py$/.test(name)));
    if (folder === undefined) return undefined;
    const isFound = folder === "." || read(`${folder}/__init__.py`) !== undefined;
    return `${launcher ? `${launcher}python` : "python3"} -m unittest${isFound ? "" : ` discover -s ${folder}`}`;
  },
  formats: [pytest, unittest],
  naming: pythonNaming,
  roomEnv: pythonPathFor,
  runnerFiles:
    /^(?:conftest\.py|\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|noxfile\.py|\.coveragerc|(?:site|user)customize\.py)$/,
  runnerPaths: /[^/]\.(?:dist|egg)-info\/entry_points\.txt$/,
  programFiles: {
    ruff: /^\.?ruff\.toml$/,
    mypy: /^\.?mypy\.ini$/,
    pyright: /^pyrightconfig\.json$/,
    flake8: /^\.flake8$/,
    pylint: /^\.?pylintrc$/,
  },
  inheritedFiles: ["conftest.py", "pytest.ini"],
  manifests: {
    "pyproject.toml": withProtectedParts(TOML_FORMAT, "runner settings", (programs) => [
      ...PYPROJECT_PARTS,
      ...lintersIn(programs).map((name) => `tool.${name}`),
    ]),
    "setup.cfg": withProtectedParts(INI_FORMAT, "runner settings", (programs) => [
      "tool:pytest",
      "coverage:run",
      "coverage:report",
      ...lintersIn(programs),
    ]),
  },
  embeddedTests: { marks: [">>> "], extensions: ["py"] },
  installers: [
    { lockfile: "uv.lock", run: "uv sync --frozen --inexact", into: ".venv", operands: testExtras("--extra") },
    { lockfile: "poetry.lock", run: "poetry install", into: ".venv", operands: testExtras("--extras") },
    { lockfile: "pdm.lock", run: "pdm sync", into: ".venv" },
    { lockfile: "Pipfile.lock", run: "pipenv sync --dev", into: ".venv" },
    ...[".venv", "venv"].map(pipInto),
  ],
  dependencyFiles: /^(?:(?:\w+-)?requirements[\w.-]*\.(?:txt|in)|setup\.(?:py|cfg)|Pipfile)$/,
  dependencyParts: { "pyproject.toml": partsAsText(TOML_FORMAT, INSTALL_PARTS) },
  importsIn: pythonImports,
  parse: async (_, text) => new Program((await import("./syntax.ts")).parsePython(text), "python"),
  syntaxChecks: () => [{ extension: "py", words: ["python3", "-I", "-c", COMPILES] }],
  failingStatement: 'assert not __name__, "broken on purpose"',
};

function pipInto(into: string): Installer {
  return {
    lockfile: "requirements.txt",
    run: `${into}/bin/python -m pip install -r requirements.txt`,
    into,
    applies: (home, view) => view.isInstalled(path.posix.join(home, into)),
    operands: (home, view) =>
      ["dev", "test"]
        .flatMap((use) => [`requirements-${use}.txt`, `requirements_${use}.txt`, `${use}-requirements.txt`])
        .flatMap((name) => (view.has(path.posix.join(home, name)) ? ["-r", name] : [])),
  };
}

/** Test tools are often kept in an extra, which neither uv nor Poetry installs unasked. */
function testExtras(flag: string): Installer["operands"] {
  return async (home, view) => {
    const project = parseTable(TOML_FORMAT, await view.read(path.posix.join(home, "pyproject.toml"))) ?? {};
    const declared = ["project.optional-dependencies", "tool.poetry.extras"].map((part) =>
      partOf(project, part.split(".")),
    );
    const names = declared.flatMap((extras) => (isTable(extras) ? Object.keys(extras) : []));
    return names.filter((name) => /^(?:dev|tests?|testing)$/.test(name)).flatMap((name) => [flag, name]);
  };
}
