import { createHash } from "node:crypto";
import path from "node:path";
import type { Context } from "@twokey/core/internal";
import { placed } from "../fault.ts";
import { spelling } from "../read/bullets.ts";
import { linesOf, outline } from "../read/outline.ts";
import type { Compilation } from "./compilation.ts";
import type { Member } from "./roles.ts";

export interface Reading {
  name: string;
  text: string;
}

const LONGEST_READING = 16_000;
const LONGEST_CONTEXT = 64_000;

export async function rolePromptsOf({ rolePrompts }: Member, { around, warnings }: Compilation): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const line of rolePrompts) {
    const name = line.text;
    const whole = await around.read(name);
    if (whole === undefined) {
      warnings.add(placed(line, `the role prompt ${name} does not exist, and is left out`));
      continue;
    }
    const sections = outline(linesOf(whole, name), name);
    const section = sections.find(({ heading }) => spelling(heading.text) === "standingprompt");
    const lines = section && (section.fences[0] ?? section.prose);
    readings.push({ name, text: (lines?.map(({ text }) => text).join("\n") ?? whole).trim() });
  }
  return readings;
}

/** The skills that the config gives this agent, and then its own. `missing` collects those that are not there. */
export async function skillsOf(
  member: Member,
  { runtime, deployKind }: { runtime: string; deployKind: string | undefined },
  { config, around }: Compilation,
  missing: Set<string>,
): Promise<Reading[]> {
  const { dir = "skills", base = [], byRole, byRuntime, byDeployKind } = config.skills;
  const under = (table: Record<string, string[]> = {}, key = "") => (Object.hasOwn(table, key) && table[key]) || [];
  const given = [under(byRole, member.role), under(byRuntime, runtime), under(byDeployKind, deployKind)].flat();
  const readings: Reading[] = [];
  for (const id of new Set([...base, ...given, ...member.skills])) {
    for (const file of ["SKILL.md", `adapters/${runtime}.md`]) {
      const name = path.posix.join(dir, id, file);
      const text = await around.read(name);
      if (text !== undefined) readings.push({ name, text });
      else if (file === "SKILL.md") missing.add(id);
    }
  }
  return readings;
}

/** Each hash is of the text as the worker gets it. */
export function bounded(readings: readonly Reading[], { warnings }: Compilation): Context[] {
  let room = LONGEST_CONTEXT;
  return readings.map(({ name, text: whole }) => {
    const kept = whole.slice(0, Math.min(LONGEST_READING, room));
    room -= kept.length;
    if (kept !== whole) warnings.add(`${name} is too long to be given to an agent whole, and is cut`);
    // Encoding replaces half a surrogate pair, which has no canonical JSON.
    const text =
      kept === whole ? whole : `${Buffer.from(kept)}\n[... ${whole.length - kept.length} characters cut ...]`;
    return { name, sha256: createHash("sha256").update(text).digest("hex"), text };
  });
}
