import path from "node:path";
import { runProcess, type Sandbox } from "@twokey/process";
import type { Environment } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { quoteForShell } from "../trace/shell.ts";

const PYTHON_CONFIG = ["*pytest.ini", "*pytest.toml", "*pyproject.toml", "*setup.cfg", "*tox.ini"];
/** Where Python finds modules, editable installs of both kinds included. */
const PYTHON_PATHS = `
import os, sys
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"):
        sys.path += [os.path.dirname(p) for p in getattr(module, "MAPPING", {}).values()]
print("\\n".join(p for p in sys.path if p and "-packages" not in p))`;

/** pytest and go test name their tests only when asked. These variables ask, and leave the verdict alone. */
export async function namingEnv({ files, trace }: Bar, env: Environment, pytestReport: string): Promise<Environment> {
  const added: Environment = {};
  if (files.hasEnding("_test.go")) added.GOFLAGS = `${env.GOFLAGS ?? ""} -v`.trim();
  if (!files.hasEnding(".py")) return added;
  const hasOwnReport =
    [...trace.texts, env.PYTEST_ADDOPTS ?? ""].some((text) => text.includes("junit")) ||
    (await files.store.grep(files.tree, ["junitxml", "junit-xml"], PYTHON_CONFIG)).length > 0;
  const options = `--junitxml=${quoteForShell(pytestReport)} -o junit_family=xunit1`;
  return hasOwnReport ? added : { ...added, PYTEST_ADDOPTS: `${env.PYTEST_ADDOPTS ?? ""} ${options}`.trim() };
}

/** go test, turbo and nx would answer a second run on one tree with the first one's result. */
export function withoutResultCaches(env: Environment): Environment {
  return { ...env, GOFLAGS: `${env.GOFLAGS ?? ""} -count=1`.trim(), TURBO_FORCE: "true", NX_SKIP_NX_CACHE: "true" };
}

/**
 * A Python environment outside the project may hold an editable install of it, which would import the worker's
 * files instead of the room's. This is the PYTHONPATH that puts the room's first, if one is needed.
 */
export async function pythonPathFor(
  { files, trace, project }: Bar,
  env: Environment,
  relocate: (text: string) => string,
  sandbox?: Sandbox,
): Promise<Environment> {
  if (!files.mentioning(/pyproject|setup/).some((file) => /(?:^|\/)(?:pyproject\.toml|setup\.py)$/.test(file)))
    return {};
  const named = [...trace.launched]
    .filter((program) => path.isAbsolute(program))
    .map((program) => path.join(program, "../python"));
  const strays = new Set<string>();
  for (const python of new Set([...named.map(relocate), "python3", "python"])) {
    const { stdout } = await runProcess({
      command: python,
      args: ["-c", PYTHON_PATHS],
      cwd: project.root,
      env,
      sandbox,
      timeoutMs: 20_000,
    });
    for (const folder of (stdout.head + stdout.tail).split("\n"))
      if (relocate(folder) !== folder) strays.add(relocate(folder));
  }
  return strays.size === 0 ? {} : { PYTHONPATH: [env.PYTHONPATH, ...strays].filter(Boolean).join(":") };
}
