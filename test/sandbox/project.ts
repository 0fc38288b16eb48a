import { ACCEPT, Scenario, type Setting } from "../support/scenario.ts";

export const FIX = "echo right > answer.txt";
export const CHECK = "grep -q right answer.txt";

/** A sandboxed agent cannot keep notes on the scenario's desk, so each role's script is in the command itself. */
export function agent(roles: Record<string, string>) {
  const cases = Object.entries(roles).map(([role, script]) => `${role}) ${script}\n;;`);
  return [
    "--harness",
    "command",
    "--agent-cmd",
    `prompt=$(cat); case $TWOKEY_ROLE in ${cases.join("\n")} *) ${ACCEPT};; esac`,
  ];
}

export class Project extends Scenario {
  constructor({ files, ...rest }: Partial<Setting> = {}) {
    super({ ...rest, files: { "answer.txt": "wrong\n", ...files } });
  }

  sandboxed(roles: Record<string, string>, ...flags: string[]) {
    return this.twokey("--sandbox", "make the answer right", ...agent(roles), "-d", "--json", ...flags);
  }
}
