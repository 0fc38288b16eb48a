import path from "node:path";
import { readContractText } from "@twokey/contract";
import { asList } from "@twokey/contract/internal";
import { findPlugin } from "@twokey/harness-kit";
import { whatRuns } from "../harnesses.ts";
import type { ConfigFile } from "../options/config.ts";
import type { Options } from "../options/parse.ts";
import type { OptionName } from "../options/table.ts";
import { readTextFile } from "../options/text-file.ts";

/** A key of a project's config that takes effect only once the user trusts it. */
export interface GuardedKey {
  name: OptionName;
  /** What it does, as the end of a sentence about it. */
  does: string;
  /** All that the trust is bound to. */
  content: unknown;
}

type Guard<Name extends OptionName> = [
  does: string,
  /** Gives what the trust is bound to, or else something falsy for a value that needs none. The default is the value. */
  contentOf?: (value: NonNullable<Options[Name]>, folder: string) => unknown,
];

const [LOADS, RUNS, CONNECTS, PASSES, LOOSENS] = [
  "loads code",
  "names a command",
  "chooses an endpoint",
  "passes on secrets",
  "loosens the sandbox",
];

const GUARDS: { [Name in OptionName]?: Guard<Name> } = {
  plugin: [LOADS, (plugins, folder) => plugins.map((one) => ({ ...one, digest: digestOf(one.from, folder) }))],
  harness: [LOADS, (harness) => pluginsAmong([{ harness }])],
  "llm-provider": [LOADS, (harness) => pluginsAmong([{ harness }])],
  fallback: [LOADS, pluginsAmong],
  role: [LOADS, (roles) => pluginsAmong(Object.values(roles))],
  "agent-cmd": [RUNS],
  "agent-arg": [RUNS],
  "llm-cmd": [RUNS],
  "llm-arg": [RUNS],
  "context7-cmd": [RUNS],
  notify: [RUNS],
  "base-url": [CONNECTS],
  "llm-base-url": [CONNECTS],
  engine: [CONNECTS, (engine) => engine !== "local" && engine],
  "temporal-address": [CONNECTS],
  remote: [CONNECTS],
  "api-key-env": [PASSES],
  "llm-api-key-env": [PASSES],
  "pass-env": [PASSES],
  contract: [PASSES, variablesOfContract],
  sandbox: [LOOSENS, (kind) => kind !== true && String(kind)],
  "sandbox-net": [LOOSENS, (rule) => rule !== "none" && rule],
  "sandbox-image": [LOOSENS],
  "sandbox-read": [LOOSENS],
  "sandbox-write": [LOOSENS],
  autonomous: ["skips Seal"],
};

/** It runs none of what it looks at. */
export async function guardedKeys({ file, options }: ConfigFile): Promise<GuardedKey[]> {
  const guard = async <Name extends OptionName>(name: Name): Promise<GuardedKey[]> => {
    const rule: Guard<Name> | undefined = GUARDS[name];
    const value: Options[Name] = options[name];
    if (!rule || value == null) return [];
    const [does, contentOf] = rule;
    const content = contentOf ? await contentOf(value, path.dirname(file)) : value;
    return content ? [{ name, does, content }] : [];
  };
  return (await Promise.all((Object.keys(options) as OptionName[]).map(guard))).flat();
}

function pluginsAmong(agents: readonly { harness?: string }[]): string[] | undefined {
  const names = agents.flatMap(({ harness }) => (harness !== undefined && !whatRuns(harness) ? harness : []));
  return names.length > 0 ? names : undefined;
}

/** Absent for a plugin from outside the config's folder, which the user has installed. */
function digestOf(from: string, folder: string): string | undefined {
  return findPlugin(from, { cwd: folder, root: folder })?.digest;
}

/** A file that cannot be read passes on nothing, and the run says what is wrong with it. */
async function variablesOfContract(file: string): Promise<readonly string[] | undefined> {
  const names = await readTextFile(file)
    .then((text) => asList(readContractText(text, file).env))
    .catch(() => []);
  return names.length > 0 ? names : undefined;
}
