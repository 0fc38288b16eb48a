import * as z from "zod";

// As in a contract, a field that is added later must be absent when it is unused, so that no old hash changes.

const Text = z.string().min(1);

/** A path from the folder in which checks run. In a pattern `*`, `**` and `?` are wild, and nothing else is. */
export const JobPath = z.object({ path: Text, isPattern: z.literal(true).optional() });
export type JobPath = z.infer<typeof JobPath>;

/** What must be there when the task is done or, with `isDeleted`, must not. */
export const Output = JobPath.extend({ isDeleted: z.literal(true).optional() });
export type Output = z.infer<typeof Output>;

/** When a converger has run its last wave. Each is a command, run once that wave's children have finished. */
export const Halting = z.object({
  maxWaves: z.int().positive(),
  /** It halts when there are some, and all exit 0. */
  when: z.array(Text),
  /** Exit 0 halts, 2 gives up, and any other goes on. */
  check: Text.optional(),
  /** Its last line is `done` or `continue`. */
  prints: Text.optional(),
  timeoutMs: z.number().positive().optional(),
});
export type Halting = z.infer<typeof Halting>;

/** What a playbook's task has beyond a goal and checks. */
export const Job = z.object({
  mode: z.enum(["leaf", "spawner", "converger", "gateway"]),
  /** Its `TASK.md`, with the placeholders filled in. */
  text: z.string(),
  /** For bash. A task that has one calls no agent. */
  script: z.string().optional(),
  /** By their names as written. Its body and checks get them as variables, and its children inherit them. */
  vars: z.record(z.string(), z.string()),
  inputs: z.array(JobPath),
  outputs: z.array(Output),
  /** How many children a spawner or converger may have. */
  children: z.object({ min: z.int().nonnegative(), max: z.int().nonnegative() }).optional(),
  /** The template of a child that names none. */
  template: Text.optional(),
  /** Children that it has whatever its body does, each with the text of its `spawn.yml`. */
  spawns: z.array(z.object({ id: Text, text: Text })).optional(),
  halting: Halting.optional(),
  /** The operator is asked about the work, once this file is there to be read. */
  handoff: z.object({ artifact: Text.optional() }).optional(),
});
export type Job = z.infer<typeof Job>;

/** A template's files, as they were read. */
export const TemplateSource = z.object({
  name: Text,
  task: z.string(),
  params: z.string().optional(),
  examples: z.string().optional(),
});
export type TemplateSource = z.infer<typeof TemplateSource>;

/** What a plan has for being a playbook's. */
export const Playbook = z.object({
  name: Text,
  templates: z.array(TemplateSource),
  /** How often a script may be run before its task fails. Absence means once. */
  attempts: z.int().min(2).optional(),
  /** What its files hold that is not acted on. */
  notices: z.array(z.string()),
});
export type Playbook = z.infer<typeof Playbook>;

/** A path or pattern as a glob that means the same. */
export function globOf({ path: text, isPattern }: JobPath): string {
  return text.replace(isPattern ? /[[\]{}()!+@|\\]/g : /[*?[\]{}()!+@|\\]/g, "\\$&");
}
