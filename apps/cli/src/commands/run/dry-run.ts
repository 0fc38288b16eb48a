import type { Settings } from "@twokey/core";
import { MAIN_TASK, type PlanTask } from "@twokey/core/internal";
import { previewRun, type RunRequest } from "@twokey/engine";
import { harnessFor } from "../../harnesses.ts";
import type { Options } from "../../options/parse.ts";
import { planLines, sealLines } from "../../terminal/outline.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { field, fromHome, type Palette, paletteFor } from "../../terminal/text.ts";

const WORKTREE_START = {
  nothing: "new, from HEAD and your uncommitted work",
  branch: "checked out again from that branch; the bar above was read from your folder",
  checkout: "going on from what it holds now",
};

/** What a command that brings its own tasks adds to a dry run. */
export interface Supplement {
  /** A task as it is to be shown. */
  task(task: PlanTask): PlanTask;
  json: object;
  lines(settings: Settings, palette: Palette): string[];
}

export async function dryRun(request: RunRequest, { json }: Options, more?: Supplement): Promise<number> {
  const { settings, plan, worktree, ...preview } = await previewRun(request, { harness: harnessFor });
  const { contract, contractHash, ...bar } = preview;
  const { candidates = 1, mode = "single" } = settings;
  const tasks = (plan?.plan.tasks ?? []).map((task) => more?.task(task) ?? task);
  if (json) {
    printJson({
      goal: contract.goal,
      candidates,
      mode,
      tasks: [...tasks, { id: MAIN_TASK, owns: [], dependsOn: tasks.map(({ id }) => id) }],
      ...(plan && { planHash: plan.planHash, waves: plan.waves }),
      worktree: worktree ?? null,
      gates: contract.gates,
      contractHash,
      contract,
      settings,
      bar,
      ...more?.json,
    });
    return 0;
  }
  const palette = paletteFor(process.stdout);
  const unwritten = [
    bar.hasAuthor && "an author would write checks before Seal",
    mode !== "single" && !plan && "a planner would write the tasks",
  ].filter(Boolean);
  printLines(process.stdout, [
    ...sealLines(preview, settings, palette),
    ...field(
      "Worktree",
      worktree ? [fromHome(worktree.path), `on ${worktree.branch}, ${WORKTREE_START[worktree.found]}`] : [],
      palette,
    ),
    ...(plan ? ["", ...planLines({ ...plan, plan: { ...plan.plan, tasks } }, palette)] : []),
    ...(more?.lines(settings, palette) ?? []),
    "",
    `This was a dry run: nothing ran.${unwritten.length > 0 ? ` In a real one, ${unwritten.join(", and ")}.` : ""}`,
  ]);
  return 0;
}
