import os from "node:os";
import path from "node:path";
import type { Agent } from "@twokey/harness-kit/internal";
import type { PathRule } from "@twokey/process";

interface AgentHome {
  /** Its login and sessions. */
  state: string[];
  /** What it would run or obey later, outside the sandbox. */
  settings: string[];
  /** Files outside its state that hold a login too. It sees them as it does the rest of the home folder. */
  logins?: string[];
}

/** Where a variable has moved an agent's state, an earlier login may still be in the usual place. */
function agentHomes(): Record<string, AgentHome> {
  const usual = homesUnder({});
  const homes = Object.entries(homesUnder(process.env)).map(([name, home]): [string, AgentHome] => {
    const left = usual[name]?.state.filter((place) => !home.state.includes(place)) ?? [];
    return [name, { ...home, logins: [...(home.logins ?? []), ...left] }];
  });
  return Object.fromEntries(homes);
}

function homesUnder(env: NodeJS.ProcessEnv): Record<string, AgentHome> {
  const at = (variable: string, usual: string, ...inner: string[]) =>
    path.join(env[variable] || path.join(os.homedir(), usual), ...inner);
  const home = (folder: string, settings: string): AgentHome => ({
    state: [folder],
    settings: settings.split(" ").map((name) => path.join(folder, name)),
  });
  return {
    claude: {
      ...home(
        at("CLAUDE_CONFIG_DIR", ".claude"),
        "settings.json settings.local.json CLAUDE.md agents commands hooks local plugins rules skills",
      ),
      logins: [".claude.json", ".claude.json.backup"].map((name) => path.join(os.homedir(), name)),
    },
    codex: home(at("CODEX_HOME", ".codex"), "config.toml hooks.json AGENTS.md agents packages plugins prompts rules"),
    droid: home(
      at("HOME", "", ".factory"),
      "settings.json mcp.json hooks.json AGENTS.md bin droids hooks plugins skills",
    ),
    gemini: home(
      at("GEMINI_CLI_HOME", "", ".gemini"),
      "settings.json .env GEMINI.md commands extensions policies skills",
    ),
    pi: home(
      at("PI_CODING_AGENT_DIR", ".pi/agent"),
      "settings.json models.json AGENTS.md bin extensions git npm skills",
    ),
    opencode: {
      state: [at("XDG_DATA_HOME", ".local/share", "opencode"), at("XDG_STATE_HOME", ".local/state", "opencode")],
      settings: [at("XDG_DATA_HOME", ".local/share", "opencode/bin")],
    },
  };
}

/** Hides every agent's login and sessions, apart from the logins in `own`. */
export function agentsHidden(own: readonly string[] = []): PathRule[] {
  const places = Object.values(agentHomes()).flatMap(({ state, logins = [] }) => [...state, ...logins]);
  return places.filter((place) => !own.includes(place)).map((place) => ({ path: place, access: "hide" }));
}

/** Gives an agent its own. That of a command is the state of each CLI that it names. */
export function ownHomeOf({ spec, harness }: Agent): AgentHome {
  const names = [spec.harness, ...(spec.command?.split(/[\s;&|()'"]+/).map((word) => path.basename(word)) ?? [])];
  const own = Object.entries(agentHomes()).flatMap(([name, home]) => (names.includes(name) ? home : []));
  const declared = harness.confinement?.state?.map((place) => path.resolve(os.homedir(), place)) ?? [];
  return {
    state: [...own.flatMap(({ state }) => state), ...declared, ...keychainFor(names)],
    settings: own.flatMap(({ settings }) => settings),
    logins: own.flatMap(({ logins = [] }) => logins),
  };
}

/** On macOS, Claude Code keeps its login in the keychain and renews it there. With a key in a variable it needs none. */
function keychainFor(agents: readonly string[]): string[] {
  const hasKey = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"].some(
    (name) => process.env[name],
  );
  const needsIt = process.platform === "darwin" && agents.includes("claude") && !hasKey;
  return needsIt ? [path.join(os.homedir(), "Library/Keychains")] : [];
}
