import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { oneLine } from "@twokey/runs/internal";
import { stringify } from "yaml";
import * as z from "zod";
import { CONFIG_KEYS } from "../../options/config.ts";
import { readValue } from "../../options/parse.ts";
import type { OptionName } from "../../options/table.ts";
import { messageOf } from "../doctor/check.ts";
import type { Outcome } from "./install.ts";

/** goaly's keys that have another name here. */
const RENAMED: Readonly<Record<string, OptionName>> = {
  "best-of": "candidates",
  "budget-wall-ms": "budget-time",
  "harness-timeout-ms": "agent-timeout",
  "harness-idle-timeout-ms": "idle-timeout",
  "verify-timeout-ms": "verify-timeout",
};
/** Its `mode` is a preset of other keys, and ours is how tasks run. */
const MODES: Readonly<Record<string, object>> = {
  "hands-off": { autonomous: true },
  aggressive: { autonomous: true, adversarial: true, candidates: 3 },
  review: {},
};
const Table = z.record(z.string(), z.unknown());
const Goalyrc = z.looseObject({ preset: z.string().optional(), presets: z.record(z.string(), Table).optional() });

/** Writes a twokey.yml beside it, which is not trusted: it came with the project, and may name commands. */
export function convertGoalyrc(file: string, { dryRun }: { dryRun: boolean }): Outcome {
  const { preset = "", presets, ...own } = read(file);
  const { mode, ...given } = { ...own, ...presets?.[preset] };
  const [kept, lost]: [Record<string, unknown>, string[]] = [{}, presets ? ["presets"] : []];
  for (const [key, value] of Object.entries({ ...given, ...MODES[`${mode}`] })) {
    if (value === null) continue;
    const role = /^(judge|approver|planner|critic|compiler)-model$/.exec(key)?.[1]?.replace("compiler", "author");
    const entry = role
      ? (["role", [...((kept.role ?? []) as string[]), `${role}=:${value}`]] as const)
      : converted(key, typeof value === "string" ? value.trim() : value);
    if (entry) kept[entry[0]] = entry[1];
    else lost.push(key);
  }
  const target = path.join(path.dirname(file), "twokey.yml");
  const heading = `# Converted from .goalyrc.${lost.length > 0 ? ` Left out: ${oneLine(lost.join(", "))}.` : ""}\n`;
  if (!dryRun) fs.writeFileSync(target, heading + stringify({ version: 1, ...kept }), { flag: "wx" });
  const note = `from .goalyrc${lost.length > 0 ? `, without ${lost.join(", ")}` : ""}; read it, and then run \`twokey trust\``;
  return { path: path.relative(process.cwd(), target), action: "created", note };
}

/** Undefined for a key or a value that means nothing here. */
function converted(key: string, given: unknown): [OptionName, unknown] | undefined {
  const name = RENAMED[key] ?? CONFIG_KEYS.find((known) => known === key);
  const value = key.endsWith("-ms") ? `${Math.ceil(Number(given) / 1000)}s` : given === "goaly-code" ? "api" : given;
  try {
    return name && readValue(name, `${value}`, key) !== undefined ? [name, value] : undefined;
  } catch {
    return undefined;
  }
}

function read(file: string): z.infer<typeof Goalyrc> {
  try {
    return Goalyrc.parse(JSON.parse(new TextDecoder().decode(fs.readFileSync(file))));
  } catch (error) {
    throw new UsageError(`${file} is not a JSON object (${messageOf(error).slice(0, 200)}); mend it, or move it away`);
  }
}
