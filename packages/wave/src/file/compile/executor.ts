import { didYouMean } from "@twokey/contract/internal";
import type { Executor } from "@twokey/core/internal";
import { CONFIG_FILE } from "../config.ts";
import type { Field } from "../document.ts";
import { fault, type Place, placed, quoted } from "../fault.ts";
import { commaList, spelling } from "../read/bullets.ts";
import type { Compilation } from "./compilation.ts";
import type { Member } from "./roles.ts";

const OWN_AGENT = "local";
const WAVE_EXECUTORS = ["codex", "claude", "opencode", OWN_AGENT];
const ACTED_ON = ["id", "profile", "model", "fallbacks", "retrypolicy", "allowfallbackonretry", "budget.minutes"];

/** The only vendor keys that become arguments. Most others could lift a sandbox, add a tool or run a program. */
const HARMLESS: Readonly<Record<string, (value: string) => string[] | undefined>> = {
  "claude.maxturns": (value) => (/^[1-9]\d*$/.test(value) ? ["--max-turns", value] : undefined),
  "codex.config": (value) => (/^model_reasoning_effort="?[a-z]+"?$/.test(value) ? ["-c", value] : undefined),
};

/** Undefined where the run's own agent does the work, as it is. */
export function executorOf(member: Member, compilation: Compilation): Executor | undefined {
  const { config, around, warnings } = compilation;
  const fields = new Map(
    [...profileOf(member, compilation), ...member.executor].map((one) => [spelling(one.key), one]),
  );
  const harnessOn = (at: Place, name: string) => {
    const harness = name.toLowerCase();
    if (harness === OWN_AGENT || around.isInstalled(harness) !== undefined) return harness;
    throw fault(at, `there is no executor ${quoted(name)}; ${didYouMean(harness, WAVE_EXECUTORS)}`);
  };

  const { defaultExecutorByRole, fallbackExecutorOrder = [] } = around.harness.isNamed ? {} : config.runtimePolicy;
  const usual = around.harness.isNamed ? undefined : (defaultExecutorByRole?.[member.role] ?? config.executors.default);
  const [id, listed] = [fields.get("id"), fields.get("fallbacks")];
  const first = harnessOn(id?.at ?? member.at, id?.value ?? usual ?? OWN_AGENT);
  const others = (listed ? commaList(listed.value) : first === OWN_AGENT ? [] : fallbackExecutorOrder)
    .filter((name) => name.toLowerCase() !== "none")
    .map((name) => harnessOn(listed?.at ?? member.at, name));
  const isAlone = isSticky(fields);
  const written = [...new Set([first, ...(isAlone ? [] : others)])];

  const chain = written.filter((name) => name === OWN_AGENT || around.isDryRun || around.isInstalled(name));
  for (const name of written.filter((one) => !chain.includes(one)))
    warnings.add(`${name} is not installed, so its work goes to the next fallback, or to the run's own agent`);
  const [harness = OWN_AGENT, ...fallbacks] = chain;

  const args: string[] = [];
  const idle: string[] = [];
  for (const [key, field] of fields) {
    if (ACTED_ON.includes(key)) continue;
    const isOurs = key.startsWith(`${harness === OWN_AGENT ? around.harness.name : harness}.`);
    const parts = (key === "codex.config" ? commaList(field.value) : [field.value]).map((one) => HARMLESS[key]?.(one));
    if (isOurs) args.push(...parts.flatMap((part) => part ?? []));
    if (!isOurs || parts.includes(undefined)) idle.push(field.key);
  }
  if (idle.length > 0) compilation.tell("Executor", member.id, `not acted on: ${idle.join(", ")}`);

  const keepsModel = harness === first && id?.value.toLowerCase() !== OWN_AGENT;
  const executor: Executor = {
    harness: harness === OWN_AGENT ? undefined : harness,
    model: keepsModel ? fields.get("model")?.value : undefined,
    args: args.length > 0 ? args : undefined,
    fallbacks:
      isAlone || fallbacks.length > 0
        ? fallbacks.map((name) => (name === OWN_AGENT ? { harness: around.harness.name } : { harness: name }))
        : undefined,
    timeoutMs: timeoutOf(fields.get("budget.minutes")),
  };
  return Object.values(executor).some((value) => value !== undefined) ? executor : undefined;
}

function profileOf({ executor }: Member, { config, warnings }: Compilation): Field[] {
  const named = executor.find(({ key }) => key === "profile");
  if (!named) return [];
  const { value, at } = named;
  const profiles = Object.entries(config.executors.profiles ?? {});
  const [, profile] = profiles.find(([name]) => name.toLowerCase() === value.toLowerCase()) ?? [];
  if (!profile) {
    const problem = `${CONFIG_FILE} has no executor profile ${quoted(value)}`;
    const names = profiles.map(([name]) => name);
    if (names.length > 0) throw fault(at, `${problem}; ${didYouMean(value, names)}`);
    warnings.add(placed(at, `${problem}, so it is passed over`));
    return [];
  }
  const id = executor.find(({ key }) => key === "id")?.value.toLowerCase();
  const isForAnother = id !== undefined && profile.id !== undefined && profile.id !== id;
  return Object.entries(profile)
    .flatMap(([key, given]): [string, unknown][] =>
      typeof given === "object" && given !== null && !Array.isArray(given)
        ? Object.entries(given).map(([inner, one]) => [`${key}.${inner}`, one])
        : [[key, given]],
    )
    .filter(([key]) => !(isForAnother && key === "model"))
    .map(([key, given]) => ({ key, value: String(given), at }));
}

function isSticky(fields: ReadonlyMap<string, Field>): boolean {
  const says = (key: string, yes: string, no: string) => {
    const field = fields.get(key);
    const value = field?.value.toLowerCase();
    if (!field || value === yes || value === no) return value === yes;
    throw fault(field.at, `${field.key} cannot be ${quoted(field.value)}; use ${yes} or ${no}`);
  };
  return [says("retrypolicy", "sticky", "fallback-allowed"), says("allowfallbackonretry", "false", "true")].includes(
    true,
  );
}

function timeoutOf(field: Field | undefined): number | undefined {
  if (!field) return undefined;
  const minutes = Number(field.value);
  if (minutes > 0 && Number.isFinite(minutes)) return minutes * 60_000;
  throw fault(field.at, `budget.minutes cannot be ${quoted(field.value)}; give a number above 0`);
}
