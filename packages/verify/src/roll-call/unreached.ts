import type { SilentFile } from "@twokey/ecosystems/internal";
import type { Bar } from "../bar.ts";

const READABLE_RUNNER =
  /^(?:node|mocha|jest|vitest|ava|bun|deno|playwright|pytest|unittest|cargo|go|mvnw?|gradlew?|rspec|phpunit|ctest)$/;
/** With any of these, a runner may well pass and print nothing that a reader knows. */
const MAY_HIDE_REPORT =
  /[>|]|\b(?:if|case|turbo|nx|lerna|bench)\b|report|passWithNoTests| -(?:R|c|-?json|-no-run|-list\w*|-co|-collect-only)\b/i;
const RUNNER_SETTINGS = ["*package.json", "*.mocharc*", "*mocha.opts", "*.config.*"];
const NODE_TEST = "^(describe|it|test|require\\(.node:test.\\))\\(";
const MOST_FILES = 2000;

/**
 * What a check that gave no report at Seal owes, if it is sure to give one once a step before its runner is mended,
 * as in `tsc && mocha`: some test that passes, and a word from each `empty` file that the runner mentions.
 */
export async function unreachedTests({ contract, files, protection, trace }: Bar): Promise<SilentFile[]> {
  const isReadable = trace.runners.some(({ program, isDirect }) => isDirect && READABLE_RUNNER.test(program));
  // The trace does not tell one check from another, nor which packages a filter picks.
  const isPlain =
    contract.checks.length === 1 && trace.places.size === 1 && !MAY_HIDE_REPORT.test(trace.texts.join(" "));
  if (!protection.hasTests || !isReadable || !isPlain) return [];
  if ((await files.store.grep(files.tree, ["reporter"], RUNNER_SETTINGS)).length > 0) return [];
  // node:test calls a file that exits early a pass.
  const declaring = [...(await files.matchingLines(NODE_TEST, ["js", "cjs", "mjs", "ts"], 1)).keys()];
  const sealed = declaring.filter((file) => protection.guardOf(file) === "test").slice(0, MOST_FILES);
  return [{ status: "unloaded" }, ...sealed.map((file) => ({ file, status: "empty" as const }))];
}
