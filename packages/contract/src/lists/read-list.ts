import { UsageError } from "@twokey/core";
import { z } from "zod";
import { readPlanText } from "../plan/file.ts";
import { type PlanSource, phasesOf } from "../plan/source.ts";
import { readMarkdownList } from "./markdown.ts";
import { type TaskList, withCriteria } from "./task-list.ts";

const Story = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  title: z.string(),
  description: z.string().nullish(),
  acceptanceCriteria: z.array(z.string()).nullish(),
  priority: z.coerce.number().nullish(),
  passes: z.boolean().nullish(),
  notes: z.string().nullish(),
});
/** ralph's `prd.json`. */
const Prd = z.object({ description: z.string().nullish(), userStories: z.array(Story) });

const IS_DATA = /\.(?:ya?ml|json)$/i;
const IS_PROSE = /\.(?:md|markdown|txt)$/i;

/** Reads a plan file, or a list as people keep it. A plan is kept whole, with all that a list cannot say. */
export function readTasks(given: string, file: string): { plan: PlanSource } | { list: TaskList } {
  const text = given.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if ((/^\s*\{/.test(text) || /\.json$/i.test(file)) && /"userStories"\s*:/.test(text))
    return { list: readPrd(text, file) };
  try {
    return { plan: readPlanText(text, file) };
  } catch (error) {
    if (IS_DATA.test(file) || !(error instanceof UsageError)) throw error;
    const isMeantAsPlan = /^(?:phases|tasks):|^- goal:/m.test(text);
    const list = isMeantAsPlan && !IS_PROSE.test(file) ? undefined : readMarkdownList(text);
    if (list) return { list };
    if (isMeantAsPlan) throw error;
    throw new UsageError(
      `${file} is no list of tasks: it has no line such as "- [ ] fix the parser"; to have a planner split it into tasks, use --goal-file ${file} --phased`,
    );
  }
}

/** The same, with a plan's tasks as a list. */
export function readList(text: string, file: string): TaskList {
  const read = readTasks(text, file);
  return "list" in read ? read.list : { checks: [], items: phasesOf(read.plan) };
}

function readPrd(text: string, file: string): TaskList {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${file} is not valid JSON: ${(error as Error).message}`);
  }
  const { data, error } = Prd.safeParse(json);
  if (!data)
    throw new UsageError(`${file}: ${error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`)[0]}`);
  const last = Number.MAX_SAFE_INTEGER;
  const items = data.userStories
    .filter(({ passes }) => !passes)
    .toSorted((a, b) => (a.priority ?? last) - (b.priority ?? last))
    .map(({ id, title, description, acceptanceCriteria, notes }) => ({
      id: /^[a-z\d][\w.-]*$/i.test(`${id ?? ""}`) ? `${id}` : undefined,
      goal: withCriteria([title, description, notes].filter(Boolean).join("\n\n"), acceptanceCriteria ?? []),
    }));
  return { goal: data.description ?? undefined, checks: [], items };
}
