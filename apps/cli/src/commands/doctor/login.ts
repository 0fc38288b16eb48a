import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { probe } from "./check.ts";

export interface Login {
  /** Undefined when that cannot be told without calling a model. */
  isReady?: boolean;
  detail: string;
  fix?: string;
}

interface LoginRule {
  /** Any of these does in place of a login. */
  variables: readonly string[];
  how: string;
  /** The CLI's own status command. What it prints may name an account or a key, and is never shown. */
  status?: { args: readonly string[]; read(code: number | undefined, output: string): boolean | undefined };
}

const ANY_PROVIDER = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "OPENROUTER_API_KEY"];
const LOGGED_OUT = /"loggedIn":\s*false|not logged in/i;

const RULES: Readonly<Record<string, LoginRule>> = {
  claude: {
    variables: [
      "ANTHROPIC_API_KEY",
      "ANTHROPIC_AUTH_TOKEN",
      "CLAUDE_CODE_OAUTH_TOKEN",
      "CLAUDE_CODE_USE_BEDROCK",
      "CLAUDE_CODE_USE_VERTEX",
    ],
    // `probe` runs outside the project, so this sees the settings that a reviewer loads: the user's, and no project's.
    how: "run `claude auth login`, or move a login from the project's settings to ~/.claude/settings.json",
    status: { args: ["auth", "status"], read: byExit },
  },
  codex: {
    variables: ["CODEX_API_KEY"],
    how: "run `codex login`",
    status: {
      args: ["login", "status"],
      read: (code, output) => (codexHasOwnProvider() ? undefined : byExit(code, output)),
    },
  },
  opencode: {
    variables: ANY_PROVIDER,
    how: "run `opencode auth login`",
    // With none stored, a provider in its config may still have a key.
    status: { args: ["auth", "list"], read: (_, output) => /[1-9]\d* credential/.test(output) || undefined },
  },
  pi: { variables: ANY_PROVIDER, how: "run `pi` and enter /login" },
  gemini: { variables: ["GEMINI_API_KEY", "GOOGLE_API_KEY"], how: "run `gemini` and sign in" },
  droid: { variables: ["FACTORY_API_KEY"], how: "run `droid` and enter /login" },
};

/** `mayAsk` must be false for a CLI whose version is unknown: an old one would take "auth status" for a prompt. */
export async function loginOf(cli: string, mayAsk: boolean): Promise<Login> {
  const { variables = [], how = "log in", status } = RULES[cli] ?? {};
  const variable = variables.find((name) => process.env[name]?.trim());
  if (variable) return { isReady: true, detail: `${variable} is set` };
  const answer = mayAsk && status ? await probe(cli, status.args) : undefined;
  const isReady = answer && status?.read(answer.code, answer.output);
  if (isReady) return { isReady, detail: "logged in" };
  const fix = [how, ...variables.slice(0, 1).map((name) => `set ${name}`)].join(", or ");
  if (isReady === false) return { isReady, detail: "not logged in", fix };
  return { detail: "no key is set, and its login could not be confirmed", fix: `if it is not logged in, ${fix}` };
}

function byExit(code: number | undefined, output: string): boolean | undefined {
  if (LOGGED_OUT.test(output)) return false;
  return code === 0 || undefined;
}

/** Such a provider names its own key, and needs no login. */
function codexHasOwnProvider(): boolean {
  try {
    const file = path.join(process.env.CODEX_HOME || path.join(os.homedir(), ".codex"), "config.toml");
    return /^\s*model_provider\s*=\s*["'](?!openai["'])/m.test(fs.readFileSync(file, "utf8"));
  } catch {
    return false;
  }
}
