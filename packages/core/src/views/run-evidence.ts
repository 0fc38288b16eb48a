import type { Evidence } from "../schema/evidence.ts";
import type { RunState, TaskState } from "../state/state.ts";

const MOST_NAMED = 100;

/** What shows a task's goal. For a plan's acceptance, that includes what showed the goals of its tasks. */
export function evidenceFor({ tasks }: RunState, task: TaskState): Evidence | undefined {
  const own = task.attempt?.ladder?.evidence;
  if (!own || task.child) return own;
  const landed = tasks.filter(({ child, phase }) => child && phase === "done");
  const shown = [own, ...landed.flatMap(({ attempt }) => attempt?.ladder?.evidence ?? [])].filter(
    ({ level }) => level === "shown",
  );
  const all = (key: "tests" | "checks") => [...new Set(shown.flatMap((one) => one[key]))].slice(0, MOST_NAMED);
  return shown.some((one) => one !== own) ? { level: "shown", tests: all("tests"), checks: all("checks") } : own;
}
