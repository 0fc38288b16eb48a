import path from "node:path";
import { type ContractSource, compileContract } from "@twokey/contract";
import { DEFAULT_SETTINGS, type RungResult } from "@twokey/core";
import { type BarPreview, type Caveat, required, type SandboxSettings } from "@twokey/core/internal";
import { findProject } from "@twokey/workspace";
import { previewBar, readBar } from "../bar.ts";
import { Expectations } from "../expectations.ts";
import { takeBaseline } from "../ladder/baseline.ts";
import { outcomesAtSeal } from "../outcomes/check-run.ts";
import type { Outcomes } from "../outcomes/outcomes.ts";
import { startWith } from "../own-files.ts";
import { roomFor, withCheckFolder } from "./check-folder.ts";

/** What twokey can see of a project's checks. */
export interface Survey {
  preview: BarPreview;
  /** Setup and the build too. `named` is how many of a command's tests are known by name. */
  rungs: (RungResult & { named?: number })[];
  caveats: Caveat[];
  /** Where the output of each command is. */
  logFolder: string;
}

/** Runs a contract's checks on the folder as it is, in a clean room and with no agent. */
export async function surveyChecks(
  request: { cwd: string; contract: ContractSource; timeoutMs?: number; sandbox?: SandboxSettings },
  { home, signal = new AbortController().signal }: { home?: string; signal?: AbortSignal } = {},
): Promise<Survey> {
  const project = await findProject(request.cwd);
  const contract = compileContract({
    ...request.contract,
    goal: "not given",
    holdout: undefined,
    holdoutRun: undefined,
    inPlace: false,
  });
  return withCheckFolder(project, { home, inPlace: false, sandbox: request.sandbox }, async (folder) => {
    const { worktree, sandbox } = folder;
    const start = await startWith(contract, await worktree.captureStart(), worktree);
    const bar = await readBar(contract, project, worktree.store, start.tree);
    const logFolder = path.join(folder.output, "baseline");
    const baseline = await takeBaseline({
      ...(await roomFor(folder, bar, start)),
      bar,
      worktree,
      start,
      confine: sandbox && ((place) => sandbox.forCommand(place)),
      logFolder,
      timeoutMs: request.timeoutMs ?? DEFAULT_SETTINGS.verifyTimeoutMs,
      signal,
    });
    const outcomes = await outcomesAtSeal(bar, baseline, await worktree.store.getRecord(baseline.rolls, Expectations));
    const namedIn = ({ reports }: Outcomes) => reports.flatMap(({ named, tests }) => (named ? tests : [])).length;
    const rungs = baseline.rungs.map((rung) =>
      rung.kind === "command" ? { ...rung, named: namedIn(required(outcomes.shift())) } : rung,
    );
    return {
      preview: await previewBar(bar),
      rungs,
      logFolder,
      caveats: baseline.caveats.filter(({ code }) => code !== "already-green"),
    };
  });
}
