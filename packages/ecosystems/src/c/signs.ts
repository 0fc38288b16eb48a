import { blanked, finder } from "../tripwires/by-pattern.ts";
import type { Sign } from "../tripwires/sign.ts";

const NOT_CODE = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/g;

/** A C test is a program that passes by exiting 0, so code that it calls can pass it in the same way. */
export function cSigns(text: string): Sign[] {
  const code = blanked(text, NOT_CODE);
  const find = finder(text, code);
  // A program's own file may end it, and a daemon ends the process that it forks from.
  const mayExit = /\b(?:main|fork|getopt\w*)\s*\(/.test(code);
  return [
    ...(mayExit
      ? []
      : find(
          "\\b(?:_?exit|_Exit|quick_exit)\\s*\\(\\s*(?:0|EXIT_SUCCESS)\\s*\\)",
          "ends-process",
          "exits with success from library code",
        )),
    ...find("#\\s*(?:undef\\s+assert|define\\s+(?:NDEBUG|assert))\\b", "disarms-assertions", "switches assert off"),
  ];
}
