import { diagnoseCommand, type Harness, runCli } from "@twokey/harness-kit";

/**
 * Makes a shell command an agent: the prompt on stdin, the reply on stdout, and a non-zero exit as a crash.
 * It cannot enforce `access: "read"`; that is left to the command and to the folder it is given.
 */
export function commandHarness(command: string): Harness {
  return {
    name: "command",
    confinement: {},
    diagnose: async ({ cwd }) => diagnoseCommand(command, cwd),
    run: (request) => runCli({ name: "the agent command", command: "/bin/sh", args: () => ["-c", command] }, request),
  };
}
