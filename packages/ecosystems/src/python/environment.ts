import path from "node:path";
import { shellWord } from "@twokey/core/internal";
import type { CheckSetting, Naming, RoomAccess, Variables } from "../ecosystem.ts";

export const PYTHON_CONFIG = ["*pytest.ini", "*pytest.toml", "*pyproject.toml", "*setup.cfg", "*tox.ini"];

/** Where Python finds modules, editable installs of both kinds included. */
export const PYTHON_PATHS = `
import os, sys
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"):
        sys.path += [os.path.dirname(p) for p in getattr(module, "MAPPING", {}).values()]
print("\\n".join(p for p in sys.path if p and "-packages" not in p))`;

/**
 * A Python environment outside the project may hold an editable install of it, which would import the worker's
 * files instead of the room's. This is the PYTHONPATH that puts the room's first, if one is needed.
 */
export async function pythonPathFor({
  env,
  programs,
  hasEnding,
  relocate,
  outputOf,
}: CheckSetting & RoomAccess): Promise<Variables> {
  if (!hasEnding("pyproject.toml") && !hasEnding("setup.py")) return {};
  const named = programs
    .filter((program) => path.isAbsolute(program))
    .map((program) => path.join(program, "../python"));
  const strays = new Set<string>();
  for (const python of new Set([...named.map(relocate), "python3", "python"])) {
    for (const folder of (await outputOf(python, ["-c", PYTHON_PATHS])).split("\n"))
      if (relocate(folder) !== folder) strays.add(relocate(folder));
  }
  return strays.size === 0 ? {} : { PYTHONPATH: [env.PYTHONPATH, ...strays].filter(Boolean).join(":") };
}

/** Python loads this before every program. It hides the user's own file of that name, and so runs it. */
const SITE_CUSTOMIZE = `
import importlib.machinery, os, sys
here = os.path.dirname(__file__)
sys.path[:] = [folder for folder in sys.path if folder != here]
words = getattr(sys, "orig_argv", ["unittest"])[:6]
if any(word == "unittest" or os.path.basename(word).startswith(("test", "run_test", "runtest")) and word.endswith(".py") for word in words):
    import unittest
    run = unittest.TestProgram.runTests
    def naming(self):
        unittest.TestProgram.runTests = run
        self.verbosity = max(self.verbosity, 2)
        return run(self)
    unittest.TestProgram.runTests = naming
theirs = importlib.machinery.PathFinder.find_spec("sitecustomize")
if theirs and theirs.origin:
    with open(theirs.origin, "rb") as source:
        exec(compile(source.read(), theirs.origin, "exec"), {"__file__": theirs.origin, "__name__": __name__})
`;

/** pytest writes a JUnit file, unless the project has it write one of its own. unittest prints each test. */
export async function pythonNaming(check: CheckSetting & { reportFolder: string }): Promise<Naming> {
  const { env, commands, runs, hasEnding, mentions, reportFolder } = check;
  if (!hasEnding(".py")) return {};
  const added: Record<string, string> = {};
  const isAsked = [...commands, env.PYTEST_ADDOPTS ?? ""].some((text) => text.includes("junit"));
  if (!isAsked && !(await mentions(["junitxml", "junit-xml"], PYTHON_CONFIG))) {
    // pytest expands the variable, so that each of tox's environments has a file of its own.
    const file = path.join(reportFolder, runs("tox") ? "pytest-$TOX_ENV_NAME.xml" : "pytest.xml");
    added.PYTEST_ADDOPTS = `${env.PYTEST_ADDOPTS ?? ""} --junitxml=${shellWord(file)} -o junit_family=xunit1`.trim();
  }
  const usesUnittest = !runs("pytest") && (await mentions(["unittest"], ["*.py"]));
  if (usesUnittest) added.PYTHONPATH = [reportFolder, env.PYTHONPATH].filter(Boolean).join(":");
  if (runs("tox")) {
    const passed = ["testenv", "env_run_base"].map((section) => `${section}.pass_env+=PYTEST_ADDOPTS`);
    added.TOX_OVERRIDE = [env.TOX_OVERRIDE, ...passed].filter(Boolean).join(";");
  }
  return { env: added, helpers: usesUnittest ? { "sitecustomize.py": SITE_CUSTOMIZE } : {} };
}
