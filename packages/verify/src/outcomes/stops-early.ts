import type { RungResult } from "@twokey/core";
import type { Bar } from "../bar.ts";
import { type Trace, traceCommands } from "../trace/trace.ts";

const BAIL_FLAG = /\s(?:-x[a-z]*|-b|-f|--bail\S*|--maxfail\S*|--exitfirst|--?fail-?fast|--stepwise|--sw)(?=\s|$)/;
const BAIL_SETTING = '"?(bail|failFast)"?[[:space:]]*[:=][[:space:]]*(true|[1-9])';
/** What a runner prints when it gives up, or when something fails that is not a test. */
const CUT_SHORT =
  /stopping after \d+ failure|Interrupted: |^Bail out!|^panic: |" hook\b|Unhandled (?:Error|Rejection)/m;

const traces = new WeakMap<Bar, Map<string, Promise<Trace>>>();

/** Whether a failing test can keep the rest of a check from running, as in `mocha && eslint .` or `pytest -x`. */
export async function stopsEarly(bar: Bar, command: string, output: RungResult["output"]): Promise<boolean> {
  if (CUT_SHORT.test(`${output?.stdout}\n${output?.stderr}`)) return true;
  const trace = await traceOf(bar, command);
  if (stepsAfterTests(trace).length > 0) return true;
  const runners = trace.steps.filter(({ isRunner }) => isRunner).map(({ words }) => words.join(" "));
  // cargo stops after the first test binary that fails.
  if (runners.some((text) => BAIL_FLAG.test(text) || /\bcargo\b(?!.*--no-fail-fast)/.test(text))) return true;
  const settings = await bar.files.matchingLines(
    BAIL_SETTING,
    ["json", "jsonc", "yml", "yaml", "js", "cjs", "mjs", "ts"],
    1,
  );
  return [...settings.keys()].some((file) => ["runner", "manifest"].includes(bar.protection.guardOf(file) ?? ""));
}

/** What a check goes on to once its first runner has passed. Where no runner is known, its first step may be one. */
export function stepsAfterTests({ steps }: Trace): Trace["steps"] {
  return steps.slice(
    Math.max(
      0,
      steps.findIndex(({ isRunner }) => isRunner),
    ) + 1,
  );
}

/** The bar's own trace does not tell one check from another. */
export function traceOf(bar: Bar, command: string): Promise<Trace> {
  const known = traces.get(bar) ?? new Map<string, Promise<Trace>>();
  const trace = known.get(command) ?? traceCommands([command], bar.files, bar.project);
  traces.set(bar, known.set(command, trace));
  return trace;
}
