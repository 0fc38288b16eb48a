import { REPOSITORY_VARIABLES } from "./git/run-git.ts";

export type Environment = Record<string, string>;

const SECRET_NAME =
  /SECRET|TOKEN(?!IZ)|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY|(?:^|_)(?:KEYS?|AUTH|PASS|PAT|DSN|COOKIE|SESSION|WEBHOOK|BEARER|JWT)(?:_|$)|_PWD$/i;
const SECRET_VALUE =
  /:\/\/[^/\s:@]*:[^/\s@]+@|PRIVATE KEY-----|^(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza)[\w-]{12}/;
const HARMLESS_NAME =
  /^(?:GIT_CONFIG_KEY_\d+|XDG_SESSION_\w+|DBUS_SESSION_BUS_ADDRESS|DESKTOP_SESSION|TERM_SESSION_ID)$/;

/** Left by whatever started twokey (npm, a test runner, a shell), and wrong for a command started afresh. */
const LEFT_BY_PARENT =
  /^(?:npm_(?:package_\w+|lifecycle_\w+|command|execpath|node_execpath|config_(?:local_prefix|call|package|user_agent))|INIT_CWD|OLDPWD|PWD|NODE_TEST_CONTEXT|PYTEST_CURRENT_TEST|VITEST\w*|JEST_WORKER_ID|PYTHONPYCACHEPREFIX|TWOKEY_HOME)$/;

/** The environment for checks, and the names of the variables that were withheld because they look like secrets. */
export function withoutSecrets(
  source: NodeJS.ProcessEnv,
  allowed: readonly string[],
): { env: Environment; withheld: string[] } {
  const env: Environment = {};
  const withheld: string[] = [];
  for (const [name, value] of Object.entries(source)) {
    if (value === undefined) continue;
    if (allowed.includes(name)) env[name] = value;
    else if (LEFT_BY_PARENT.test(name) || REPOSITORY_VARIABLES.test(name)) continue;
    else if (looksSecret(name, value)) withheld.push(name);
    else env[name] = value;
  }
  return { env, withheld };
}

export function looksSecret(name: string, value: string): boolean {
  return !HARMLESS_NAME.test(name) && (SECRET_NAME.test(name) || SECRET_VALUE.test(value));
}
