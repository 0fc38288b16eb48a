import { UsageError } from "@twokey/core";
import { bashScript } from "./bash.ts";
import { fishScript } from "./fish.ts";
import { grammar, SHELLS } from "./grammar.ts";
import { zshScript } from "./zsh.ts";

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

export function completion(shell: string | undefined): number {
  const known = SHELLS.find((name) => name === shell);
  if (!known) {
    const fault = shell === undefined ? "`twokey completion` needs a shell" : `there is no completion for "${shell}"`;
    throw new UsageError(`${fault}; give bash, zsh or fish`);
  }
  process.stdout.write(SCRIPTS[known](grammar()));
  return 0;
}
