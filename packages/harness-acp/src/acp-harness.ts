import { diagnoseCommand, type Harness, type HarnessOptions, streamTurn } from "@twokey/harness-kit";
import { AGENT_CONFIG } from "./agent-config.ts";
import { takeTurn } from "./turn.ts";

const NO_COMMAND = 'the acp harness has no agent to start: add --agent-cmd, such as --agent-cmd "opencode acp"';

/** Any agent that speaks the Agent Client Protocol on stdio. `command` is the shell command that starts it. */
export function acpHarness({ command = "", args = [] }: HarnessOptions = {}): Harness {
  const start = command.trim();
  return {
    name: "acp",
    agentConfig: AGENT_CONFIG,
    confinement: {},
    diagnose: async ({ cwd }) => (start ? diagnoseCommand(start, cwd) : NO_COMMAND),
    run: (request) =>
      streamTurn(request.signal, async (emit, signal) =>
        start
          ? takeTurn({ command: start, args }, { ...request, signal }, emit)
          : { status: "crashed", detail: NO_COMMAND },
      ),
  };
}
