export interface HookHost {
  /** From the top of the repository. */
  file: string;
  /** The event by which the agent says that it wants to stop. */
  stop: string;
  /** What one second is in a hook's `timeout`. */
  second: number;
  /** What the user still has to do. */
  note?: string;
}

export const HOOK_HOSTS: Readonly<Record<string, HookHost>> = {
  claude: { file: ".claude/settings.json", stop: "Stop", second: 1 },
  codex: { file: ".codex/hooks.json", stop: "Stop", second: 1, note: "Codex skips it until you trust it with /hooks" },
  gemini: { file: ".gemini/settings.json", stop: "AfterAgent", second: 1000 },
};

/** What an agent is told to wait. twokey gives up sooner, since a hook that times out lets the agent stop in silence. */
export const HOOK_SECONDS = 3600;

/** The entries that make an agent call twokey, by event. */
export function hooksFor(name: string, { stop, second }: HookHost): Record<string, object> {
  const entry = { hooks: [{ type: "command", command: `twokey hook ${name}`, timeout: HOOK_SECONDS * second }] };
  return { SessionStart: entry, [stop]: entry };
}
