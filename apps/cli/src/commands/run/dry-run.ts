import { MAIN_TASK } from "@twokey/core";
import { previewRun, type RunRequest } from "@twokey/engine";
import { harnessFor } from "../../harnesses.ts";
import type { Options } from "../../options/parse.ts";
import { planLines } from "../../terminal/plan-lines.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { sealLines } from "../../terminal/seal.ts";
import { paletteFor } from "../../terminal/text.ts";

export async function dryRun(request: RunRequest, { json }: Options): Promise<number> {
  const { settings, plan, ...preview } = await previewRun(request, { harness: harnessFor });
  const { contract, contractHash, ...bar } = preview;
  const { candidates = 1, mode = "single" } = settings;
  if (json) {
    const tasks = plan?.plan.tasks ?? [];
    printJson({
      goal: contract.goal,
      candidates,
      mode,
      tasks: [...tasks, { id: MAIN_TASK, owns: [], dependsOn: tasks.map(({ id }) => id) }],
      ...(plan && { planHash: plan.planHash, waves: plan.waves }),
      gates: contract.gates,
      contractHash,
      contract,
      settings,
      bar,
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
    ...(plan ? ["", ...planLines(plan, palette)] : []),
    "",
    `This was a dry run: nothing ran.${unwritten.length > 0 ? ` In a real one, ${unwritten.join(", and ")}.` : ""}`,
  ]);
  return 0;
}
