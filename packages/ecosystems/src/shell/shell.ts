import type { Ecosystem } from "../ecosystem.ts";

/** Shell scripts, the task runners that any project may use, and the languages that have no folder of their own. */
export const shell: Ecosystem = {
  name: "shell",
  source: /\.(?:ba)?sh$/,
  runners: ["bats", "prove"],
  testCommands: ["dotnet", "swift", "mix"],
  runnerFiles: /^(?:twokey\.ya?ml|\.twokeyrc)$/,
  programFiles: { shellcheck: /^\.shellcheckrc$/, just: /^\.?[Jj]ustfile$/, task: /^Taskfile\.ya?ml$/ },
  embeddedTests: { marks: ['test "'], extensions: ["zig"] },
  syntaxChecks: () => [{ extension: "sh", words: ["bash", "-n"] }],
};
