import { mayOverlap, type Scope } from "@twokey/core/internal";
import { runProcess } from "@twokey/process";
import { asGlob, deliversOf, unslashed } from "../ownership.ts";
import type { Compilation } from "./compilation.ts";
import type { Member } from "./roles.ts";

/**
 * Of an ignored folder, only what is delivered joins a snapshot. So where tasks share one, each is held to its own
 * files in it, and they need not take turns.
 */
export async function scopesOf(tasks: readonly Member[], compilation: Compilation): Promise<Map<string, Scope>> {
  const folders = tasks.flatMap(({ owns }) =>
    [...new Set(owns.map(({ text }) => text))].filter((text) => text.endsWith("/")),
  );
  const ignored = new Set<string>();
  for (const folder of new Set(folders.filter((one, index) => folders.indexOf(one) < index))) {
    if (await isIgnored(folder, compilation.around.cwd)) ignored.add(folder);
  }

  const scopes = new Map<string, Scope>();
  for (const [index, task] of tasks.entries()) {
    const tell = (detail: string) => compilation.tell("Prompt", task.id, detail);
    const delivers = deliversOf(task);
    const owned = task.owns.flatMap(({ text }) => {
      const own = ignored.has(text) ? delivers.filter((file) => file.startsWith(text)) : [];
      if (own.length === 0) return unslashed(text);
      tell(`${text} is ignored and shared: only its own files there are kept, and it waits for nobody over it`);
      return own;
    });
    const owns = [...new Set(owned)].map(asGlob);
    const rivals = tasks
      .slice(0, index)
      .filter(({ id, stage }) => stage === task.stage && mayOverlap(owns, scopes.get(id)?.owns ?? []));
    if (rivals.length > 0)
      tell(`it takes turns with ${rivals.map(({ id }) => id).join(", ")}, as their paths may overlap`);
    scopes.set(task.id, { owns, forbids: [], delivers });
  }
  return scopes;
}

async function isIgnored(folder: string, cwd: string): Promise<boolean> {
  const { end } = await runProcess({
    command: "git",
    args: ["check-ignore", "-q", "--", folder],
    cwd,
    env: process.env,
  });
  return end.kind === "exited" && end.code === 0;
}
