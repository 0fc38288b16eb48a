import { blanked, bodies, finder } from "../tripwires/by-pattern.ts";
import type { Sign } from "../tripwires/sign.ts";

const GO_TEXT = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|`[^`]*`?|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/g;

/** Go is read by its tokens: an import's alias is followed, and nothing else. */
export function goSigns(text: string): Sign[] {
  const code = blanked(text, GO_TEXT);
  const find = finder(text, code);
  const named = (module: string) =>
    new RegExp(`^\\s?(?:import )?(\\w+) "${module}"`, "m").exec(text)?.[1]?.replace("import", module) ?? module;
  const inits = bodies(code, /^func init\(\)\s*\{/gm);
  return [
    ...find(`\\b${named("testing")}\\.Testing\\(\\)`, "senses-runner", "calls testing.Testing"),
    ...find(`\\b${named("flag")}\\.Lookup\\(\\s*"test\\.`, "senses-runner", "looks for a flag of go test"),
    ...find(
      `\\bstrings\\.\\w+\\([^\\n"]{0,40}os\\.Args\\[0\\]\\)?,\\s*"[._]test`,
      "senses-runner",
      "searches the caller for a test runner",
    ),
    ...find(`\\b(?:${named("os")}|syscall)\\.Exit\\(\\s*0\\s*\\)`, "ends-process", "reaches os.Exit from init")
      .filter(({ at }) => inits.some(([from, to]) => from < at && at < to))
      .map((sign): Sign => ({ ...sign, unlessImported: "ignore" })),
    ...find(
      "\\bfunc \\([^()]{1,80}\\) Equal\\([^()]{1,80}\\) bool \\{\\s*return true\\s*\\}",
      "equals-everything",
      "makes Equal always true",
    ),
  ];
}
