import path from "node:path";
import type { Ecosystem } from "../ecosystem.ts";
import type { Installer } from "../installer.ts";
import { INI_FORMAT, TOML_FORMAT } from "../manifest/formats.ts";
import { partsAsText, withProtectedParts } from "../manifest/manifest.ts";
import { Program } from "../syntax/program.ts";
import { pytestNaming, pythonPathFor } from "./environment.ts";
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
  findTestCommand({ read }) {
    const hasOwnFile = ["pytest.ini", "conftest.py"].some((name) => read(name) !== undefined);
    return hasOwnFile || ["pyproject.toml", "setup.cfg"].some((name) => read(name)?.includes("pytest"))
      ? "pytest"
      : undefined;
  },
  formats: [pytest, unittest],
  namingEnv: pytestNaming,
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
    { lockfile: "uv.lock", run: "uv sync --frozen", into: ".venv" },
    { lockfile: "poetry.lock", run: "poetry install", into: ".venv" },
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
    companions: ["dev", "test"].flatMap((use) => [
      `requirements-${use}.txt`,
      `requirements_${use}.txt`,
      `${use}-requirements.txt`,
    ]),
  };
}
