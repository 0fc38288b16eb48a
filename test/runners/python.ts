import type { Runner } from "./runner.ts";

const BUILD = '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n';
const PROJECT = '[project]\nname = "doubler"\nversion = "1.0"\nrequires-python = ">=3.9"\ndependencies = ["six"]\n';
const WITH_EXTRA = `${PROJECT}[project.optional-dependencies]\ntest = ["pytest", "pytest-xdist"]\n${BUILD}`;
const tool = (name: string) =>
  `python3 -m venv ../tool; ../tool/bin/pip -q install ${name}; ln -s "$PWD/../tool/bin/${name}" ../bin/`;

function project(name: string, files, more): Runner {
  return {
    name,
    files: { ".gitignore": ".venv/\n.tox/\n", "pyproject.toml": WITH_EXTRA, ...files },
    source: ["src/doubler/__init__.py", (body) => `import os\n\ndef double(n):\n    ${body}\n`],
    bodies: { wrong: "return n + 2", right: "return n * 2", exits: "os._exit(0)" },
    tests: [
      "tests/test_double.py",
      (first) => `import pytest\nfrom doubler import double\n\n${first}\n\ndef test_stays():\n    assert 1\n`,
    ],
    test: (title, expected) => `def test_${title}():\n    assert double(5) == ${expected}`,
    skipped: "@pytest.mark.skip\ndef test_doubles():\n    assert double(5) == 10",
    ...more,
  };
}

export const PYTHON_RUNNERS: Runner[] = [
  project(
    "pytest with xdist, from pip",
    {},
    { check: ".venv/bin/pytest -n 2", install: "python3 -m venv .venv; .venv/bin/pip -q install -e '.[test]'" },
  ),
  project("pytest under uv", {}, { isCommon: true, install: `${tool("uv")}; uv sync -q --extra test` }),
  project(
    "pytest under Poetry",
    { "poetry.toml": "[virtualenvs]\nin-project = true\n" },
    { install: `${tool("poetry")}; poetry install -q --extras test` },
  ),
  project(
    "pytest under tox",
    { "tox.ini": "[testenv]\ndeps = pytest\ncommands = pytest\n", "pyproject.toml": PROJECT + BUILD },
    { install: tool("tox") },
  ),
  project(
    "unittest",
    { "pyproject.toml": PROJECT },
    {
      isCommon: true,
      source: ["doubler.py", (body) => `import os\n\ndef double(n):\n    ${body}\n`],
      tests: [
        "test_double.py",
        (first) =>
          `import unittest\nfrom doubler import double\n\nclass Doubling(unittest.TestCase):\n${first}\n\n    def test_stays(self):\n        self.assertTrue(1)\n`,
      ],
      test: (title, expected) => `    def test_${title}(self):\n        self.assertEqual(double(5), ${expected})`,
      skipped: '    @unittest.skip("later")\n    def test_doubles(self):\n        self.assertEqual(double(5), 10)',
    },
  ),
];
