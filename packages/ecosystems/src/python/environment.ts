import path from "node:path";
import { shellWord } from "@twokey/core/internal";
import type { CheckSetting, RoomAccess, Variables } from "../ecosystem.ts";

export const PYTHON_CONFIG = ["*pytest.ini", "*pytest.toml", "*pyproject.toml", "*setup.cfg", "*tox.ini"];

/** Where Python finds modules, editable installs of both kinds included. */
export const PYTHON_PATHS = `
import os, sys
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"):
        sys.path += [os.path.dirname(p) for p in getattr(module, "MAPPING", {}).values()]
print("\\n".join(p for p in sys.path if p and "-packages" not in p))`;

/** pytest writes a JUnit file on request, unless the project has it write one of its own. */
export async function pytestNaming({
  env,
  commands,
  hasEnding,
  mentions,
  reportFolder,
}: CheckSetting & { reportFolder: string }): Promise<Variables> {
  if (!hasEnding(".py")) return {};
  const isAsked = [...commands, env.PYTEST_ADDOPTS ?? ""].some((text) => text.includes("junit"));
  if (isAsked || (await mentions(["junitxml", "junit-xml"], PYTHON_CONFIG))) return {};
  const options = `--junitxml=${shellWord(path.join(reportFolder, "pytest.xml"))} -o junit_family=xunit1`;
  return { PYTEST_ADDOPTS: `${env.PYTEST_ADDOPTS ?? ""} ${options}`.trim() };
}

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
