import path from "node:path";
import { JSON_FORMAT, parseTable } from "@twokey/ecosystems/internal";
import { filesNamed, supportFilesOf } from "../trace/mentions.ts";
import type { TreeFiles } from "../tree-files.ts";

/** A setting that makes a runner load files, with its value: a list in brackets, a YAML list or a single name. */
const LOADING_KEY =
  /\b(?:setupFiles\w*|global(?:Setup|Teardown)|testEnvironment|require|pytest_plugins)["']?\s*[:=](\s*\[[^\]]*\]|(?:\s+- .*)+|[^,\n]*)/g;
const MOST_CONFIGS = 50;

/** The files that the runners' configuration brings into every run. */
export async function runnerSupport(
  files: TreeFiles,
  isRunnerFile: (file: string) => boolean,
  places: readonly string[],
): Promise<Set<string>> {
  const configs = files
    .mentioning(/\.config\.|rc\.|conftest\.py/)
    .filter(isRunnerFile)
    .slice(0, MOST_CONFIGS);
  const manifests = places.map((place) => path.posix.join(place, "package.json")).slice(0, MOST_CONFIGS);
  const found = await Promise.all([
    ...configs.map(async (file) => [
      ...(file.endsWith(".py") ? [] : await supportFilesOf(file, files)),
      ...loadedBy(file, (await files.read(file)) ?? "", files),
    ]),
    ...manifests.map(async (file) => {
      const { jest, mocha, ava } = parseTable(JSON_FORMAT, await files.read(file)) ?? {};
      return loadedBy(file, JSON.stringify([jest, mocha, ava]), files);
    }),
  ]);
  return new Set(found.flat());
}

function loadedBy(config: string, text: string, files: TreeFiles): string[] {
  const names = [...text.matchAll(LOADING_KEY)].flatMap(([, value = ""]) => value.match(/[\w./<>-]+/g) ?? []);
  return filesNamed(
    config.endsWith(".py") ? names.map((name) => `${name.replaceAll(".", "/")}.py`) : names,
    config,
    files,
  );
}
