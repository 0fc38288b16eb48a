import { nearestOf } from "@twokey/contract/internal";
import { type AgentSpec, UsageError } from "@twokey/core";
import { shellWord } from "@twokey/core/internal";
import type { ApiOptions } from "@twokey/harness-api";
import { type Harness, type HarnessOptions, loadPlugin } from "@twokey/harness-kit";
import { findProgram } from "@twokey/process";

interface BuiltIn {
  /** What it runs: a CLI of the same name, the user's own command, or nothing but requests to an endpoint. */
  runs: "cli" | "command" | "endpoint";
  /** An adapter's code is loaded only when it is used. */
  load(options: HarnessOptions): Promise<Harness>;
}

/** With no `--harness`, the first CLI here that is installed is used. */
const BUILT_IN: Readonly<Record<string, BuiltIn>> = {
  claude: { runs: "cli", load: async (options) => (await import("@twokey/harness-claude")).claudeHarness(options) },
  codex: { runs: "cli", load: async (options) => (await import("@twokey/harness-codex")).codexHarness(options) },
  opencode: {
    runs: "cli",
    load: async (options) => (await import("@twokey/harness-opencode")).opencodeHarness(options),
  },
  pi: { runs: "cli", load: async (options) => (await import("@twokey/harness-pi")).piHarness(options) },
  gemini: { runs: "cli", load: async (options) => (await import("@twokey/harness-gemini")).geminiHarness(options) },
  droid: { runs: "cli", load: async (options) => (await import("@twokey/harness-droid")).droidHarness(options) },
  acp: { runs: "command", load: async (options) => (await import("@twokey/harness-acp")).acpHarness(options) },
  api: endpoint(),
  openai: endpoint("openai"),
  anthropic: endpoint("anthropic"),
  ollama: endpoint("ollama"),
  command: {
    runs: "command",
    load: async ({ command = "", args = [] }) =>
      (await import("@twokey/harness-command")).commandHarness([command, ...args.map(shellWord)].join(" ")),
  },
};

export const DEFAULT_HARNESS = "claude";
export const PLUGIN_PREFIX = "twokey-harness-";

const NAMES = Object.keys(BUILT_IN);
export const HARNESS_NAMES: readonly string[] = NAMES;
const CLIS = NAMES.filter((name) => whatRuns(name) === "cli");

/** Undefined for a harness that is not built in. */
export function whatRuns(harness: string): BuiltIn["runs"] | undefined {
  return Object.hasOwn(BUILT_IN, harness) ? BUILT_IN[harness]?.runs : undefined;
}

export function harnessFor({ harness, model: _model, plugin, ...options }: AgentSpec): Promise<Harness> {
  if (plugin) return loadPlugin(plugin, options);
  const builtIn = whatRuns(harness) && BUILT_IN[harness];
  if (!builtIn) throw unknownHarness(harness);
  if (builtIn.runs === "command" && options.command === undefined) {
    throw new UsageError(
      `the ${harness} harness has no program to run; add --agent-cmd CMD, or --llm-cmd CMD for the reviewer alone`,
    );
  }
  return builtIn.load(options);
}

/** The agent CLIs on PATH, the preferred first. None of them is run. */
export function installedClis(cwd: string): string[] {
  return CLIS.filter((name) => findProgram(name, { cwd, path: process.env.PATH }));
}

/** The same, but starting with the first that can run. If none can, the preferred one is left to say why. */
export async function usableClis(cwd: string): Promise<string[]> {
  const installed = installedClis(cwd);
  if (installed.length === 1) return installed;
  for (const [index, harness] of installed.entries()) {
    if (!(await (await harnessFor({ harness })).diagnose({ cwd }))) return installed.slice(index);
  }
  return installed;
}

/** For when the user named no harness and none is installed: the default's diagnosis offers them all. */
export async function harnessOrAdvice(spec: AgentSpec): Promise<Harness> {
  const harness = await harnessFor(spec);
  const advice = `no agent is on PATH (${CLIS.join(", ")}); install one, as with \`npm install -g @anthropic-ai/claude-code\`, or use --base-url or --agent-cmd`;
  return spec.harness === DEFAULT_HARNESS ? { ...harness, diagnose: async () => advice } : harness;
}

function endpoint(provider?: ApiOptions["provider"]): BuiltIn {
  return {
    runs: "endpoint",
    load: async (options) => (await import("@twokey/harness-api")).apiHarness({ ...options, provider }),
  };
}

function unknownHarness(name: string): UsageError {
  const known = `${NAMES.join(", ")}, and plugins`;
  const instead = rewordingOf(name);
  if (instead) return new UsageError(`there is no harness "${name}"; ${instead}. There are ${known}`);
  const guess = nearestOf(name, NAMES);
  return new UsageError(
    `there is no harness "${name}"; ${guess ? `did you mean ${guess}? There are` : "there are"} ${known}: install ${PLUGIN_PREFIX}${name.toLowerCase()}, or name one with --plugin`,
  );
}

/** For what was given in place of a harness's name, where no package could be called after it. */
function rewordingOf(name: string): string | undefined {
  const [, harness, model] = /^([\w.-]+):(.+)$/.exec(name) ?? [];
  if (harness && model) return `name ${harness} alone, and give ${model} with --model or --llm-model`;
  if (name.startsWith(PLUGIN_PREFIX)) return `that package goes by the name ${name.slice(PLUGIN_PREFIX.length)}`;
  if (/\s/.test(name)) return `to run a command, use --harness command --agent-cmd ${shellWord(name)}`;
  if (!name.includes("/")) return undefined;
  return `to load a plugin from there, use --harness mine --plugin ${shellWord(`mine=${name}`)}`;
}
