import { UsageError } from "@twokey/core";
import { readPlaybook } from "@twokey/spawn/internal";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { newRun } from "../run/request.ts";
import { launch } from "../run/run.ts";

export async function runPlaybook(typed: Options, folder: string | undefined): Promise<number> {
  if (folder === undefined)
    throw new UsageError("`twokey playbook run` needs the playbook's folder, which holds playbook.yml");
  const flags = withPathsFrom(process.cwd(), typed);
  const { goal, run, ...playbook } = readPlaybook(folder);
  const defaults: Options = {
    ...(run.maxTaskAttempts && { "max-iterations": run.maxTaskAttempts }),
    ...(run.maxDurationMs && { "budget-time": run.maxDurationMs }),
    ...((run.workers ?? 1) > 1 && { mode: "batch", concurrency: run.workers }),
  };
  const made = await newRun(flags, undefined, { goal, defaults });
  return launch({ ...made, request: { ...made.request, playbook } }, flags);
}
