import type { TaskState } from "@twokey/core";
import { type CommandsPreview, commandsIn } from "@twokey/core/internal";
import type { RunContext } from "../context/context.ts";
import { isYes } from "./responses.ts";

/**
 * A draft is tried before Seal. So where Seal is a prompt and no sandbox confines them, a person is first shown the
 * commands that its author has made up.
 */
export async function mayRunDraft(run: RunContext, task: TaskState, signal: AbortSignal): Promise<boolean> {
  const { host, approvedCommands, state } = run;
  const known = [...commandsIn(task.drafting.seed), ...approvedCommands];
  const commands = [...new Set(commandsIn(task.contract))].filter((command) => !known.includes(command));
  if (state.settings.autonomous || state.settings.sandbox || !task.drafting.isAuthors || commands.length === 0)
    return true;

  const preview: CommandsPreview = { ...(task.child && { task: task.id }), commands, files: task.contract.files ?? [] };
  const put = host.approveCommands?.bind(host);
  const ways = { local: put && ((either: AbortSignal) => put(preview, either)), read: isYes };
  const answer = await run.control.ask(async () => ({ kind: "commands", preview }), ways, signal);
  signal.throwIfAborted();
  if (answer === false) return false;
  for (const command of commands) approvedCommands.add(command);
  return true;
}
