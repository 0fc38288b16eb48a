import vm from "node:vm";
import picomatch from "picomatch";

const MAX_MATCH_MS = 2000;
const script = new vm.Script("match()");
let context: vm.Context | undefined;

/** Runs code that matches a pattern from the model. Only `vm` can interrupt a regular expression that backtracks. */
export function matchInTime<T>(match: () => T): T {
  context ??= vm.createContext();
  context.match = match;
  try {
    return script.runInContext(context, { timeout: MAX_MATCH_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Error("the pattern takes too long to match: use a simpler one, without nested repetition");
  } finally {
    context.match = undefined;
  }
}

/** Keeps the names that match a glob. One without a slash matches at any depth. */
export function globFilter(glob: string): (names: string[]) => string[] {
  const isMatch = matchInTime(() => picomatch(glob, { dot: true, basename: !glob.includes("/") }));
  return (names) => matchInTime(() => names.filter((name) => isMatch(name)));
}
