import type { Settings } from "../schema/settings.ts";

/** What a person agrees to at Seal beyond the contract: what the worker may do, and where. */
export function describeRights({ sandbox }: Pick<Settings, "sandbox">, inFolder = false): string[] {
  return [
    sandbox
      ? "The worker can run any command, within the sandbox."
      : "The worker can run any command with your rights, and use the network. --sandbox confines it.",
    inFolder
      ? "It works in your folder, so all that changes there meanwhile counts as its work."
      : "It works in a copy of the project. Your folder is written only when the run is DONE.",
  ];
}
