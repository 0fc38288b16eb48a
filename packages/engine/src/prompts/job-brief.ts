import type { Fence } from "@twokey/contract/internal";
import type { TaskState } from "@twokey/core";
import { describeRung, listOf } from "@twokey/core/internal";
import { describeCatalogue } from "@twokey/spawn/internal";
import type { RunContext } from "../context/context.ts";
import { catalogueOf, childrenOf } from "../playbook/batch.ts";

const MOST_NAMED = 50;

/** The sections of a worker's prompt for a playbook's task. */
export function jobBrief(run: RunContext, task: TaskState, fence: Fence): string[] {
  const { job } = task.contract;
  if (!job || !task.child) return [];
  const paths = (title: string, list: readonly { path: string }[]) =>
    list.length > 0 &&
    `- ${title}: ${listOf(
      list.map(({ path }) => path),
      MOST_NAMED,
    )}.`;
  const vars = Object.entries(job.vars).map(([name, value]) => `${name}: ${value}`);
  const files = [
    paths("Read", job.inputs),
    paths(
      task.parent ? "In the end these must exist" : "Write",
      job.outputs.filter(({ isDeleted }) => !isDeleted),
    ),
    paths(
      "Delete",
      job.outputs.filter(({ isDeleted }) => isDeleted),
    ),
  ].filter(Boolean);
  return [
    files.length > 0 && `# Files\n\n${files.join("\n")}`,
    vars.length > 0 &&
      `# Values\n\nEach is also in the variable TWOKEY_VAR_<NAME>.\n\n${fence.around("values", vars.join("\n"))}`,
    task.parent && spawning(run, task),
    job.halting && waves(run, task, fence),
  ].filter((section) => typeof section === "string");
}

function spawning(run: RunContext, task: TaskState): string {
  const { min = 0, max } = task.contract.job?.children ?? {};
  const earlier = [...childrenOf(run, task).keys()];
  return [
    "# Adding tasks",
    `You may add from ${min} to ${max} tasks, which other agents or scripts do after your turn. The checks below run when those have finished, so leave their work to them. $TWOKEY_SPAWN_DIR is ${run.ports.jobs.folderOf(task).spawnDir}, outside your folder: use the shell if another tool cannot write there.`,
    earlier.length > 0 &&
      `These are done already. Leave them as they are, and give new tasks new ids: ${listOf(earlier, MOST_NAMED)}.`,
    describeCatalogue(catalogueOf(run)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function waves(run: RunContext, task: TaskState, fence: Fence): string {
  const { maxWaves, when = [], check, prints } = task.contract.job?.halting ?? {};
  const { wave, ruling } = task.parent ?? {};
  const commands = [...when, check, prints].filter(Boolean).map((command) => `- \`${command}\``);
  const { stdout = "", stderr = "" } = ruling?.rung?.output ?? {};
  return [
    "# Waves",
    `This is wave ${wave} of at most ${maxWaves}.`,
    commands.length > 0
      ? `When its tasks have finished, these decide whether there is another:\n\n${commands.join("\n")}`
      : `To make it the last, create the file ${run.ports.jobs.folderOf(task).haltMarker}.`,
    ruling?.verdict === "continue" && ruling.rung && `After the last wave, ${describeRung(ruling.rung)}.`,
    `${stdout}${stderr}`.trim() && fence.around("output", `${stdout}${stderr}`),
  ]
    .filter(Boolean)
    .join("\n\n");
}
