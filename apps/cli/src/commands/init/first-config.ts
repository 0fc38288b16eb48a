import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { installedClis, whatRuns } from "../../harnesses.ts";
import { configFiles, projectConfigPath } from "../../options/config.ts";
import { goalyrcOf } from "../../options/goalyrc.ts";
import { testCommand } from "../../test-command.ts";
import { grantTrust } from "../../trust/record.ts";
import { convertGoalyrc } from "./goalyrc.ts";
import type { Outcome } from "./install.ts";

const FILE = "twokey.yml";

/** Writes a commented config with the harness and test command that can be seen, unless the project has a config. */
export async function writeFirstConfig(cwd: string, asked: { harness?: string; dryRun: boolean }): Promise<Outcome> {
  const existing = projectConfigPath(cwd);
  if (existing) return { path: path.relative(cwd, existing), action: "kept", note: "the project has a config already" };
  const goalyrc = goalyrcOf(cwd);
  if (goalyrc) return convertGoalyrc(goalyrc, asked);
  if (asked.harness !== undefined && !whatRuns(asked.harness))
    throw new UsageError(
      `there is no built-in harness "${asked.harness}"; give one, such as claude, or drop --harness`,
    );

  // A harness that is written here would win over the one that the user has chosen for every project.
  const own = (await configFiles(cwd))[0]?.options;
  const hasOwn = Boolean(own?.harness ?? own?.["agent-cmd"] ?? own?.["base-url"]);
  const [harness, check] = [asked.harness ?? (hasOwn ? undefined : installedClis(cwd)[0]), testCommand(cwd)];
  const text = `# The keys are the flags of \`twokey run --help\`, and a flag wins over its key.
version: 1

# The agent that does the work.
${harness ? `harness: ${harness}` : "# harness: claude"}

# What must pass before a run is DONE.
${check ? `verify-cmd: ${check}` : "# verify-cmd: npm test"}

# max-iterations: 10
# budget-tokens: 500k

# An author adds checks for each goal, since tests that pass already cannot show that it is met.
generate: true
`;
  if (!asked.dryRun) {
    fs.writeFileSync(path.join(cwd, FILE), text, { flag: "wx" });
    grantTrust(path.join(cwd, FILE), []);
  }
  const found = [
    harness ? `harness: ${harness}` : hasOwn ? "the agent is that of your own config" : "no agent is on PATH",
    check ? `check: ${check}` : "no tests found",
  ];
  return { path: FILE, action: "created", note: found.join("; ") };
}
