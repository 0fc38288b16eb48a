import path from "node:path";
import {
  type Baseline,
  type Contract,
  DEFAULT_SETTINGS,
  type Finding,
  firstNotGreen,
  isGrave,
  isWaived,
  type LadderResult,
  type ObjectId,
  type Probe,
  type RungResult,
  type Start,
} from "@twokey/core";
import { variablesOf } from "@twokey/spawn";
import { type Bench, readBar, runLadder, setupForStart, takeBaseline } from "@twokey/verify";
import { CleanRoom, diffStat, lendTree } from "@twokey/workspace";
import type { Note } from "./notes.ts";
import type { VerifyReason } from "./refusal.ts";
import type { Outcome } from "./result.ts";
import type { Site } from "./site.ts";

/** What a tree is held to. */
export interface Standard {
  contract: Contract;
  /** Those that agents appended in a run, and the findings that a person waived in it. */
  probes?: readonly Probe[];
  waived?: readonly Finding[];
  timeoutMs?: number;
}

export interface Subject {
  start: Start;
  tree: ObjectId;
}

export interface Watcher {
  signal?: AbortSignal;
  /** The rungs that a contract's `custom` checks name. */
  rungs?: Bench["rungs"];
  /** Called as each command starts. */
  onRung?(rung: Pick<RungResult, "kind" | "command" | "against">, step: "baseline" | "checks"): void;
}

/** The baseline on the start tree, and then the ladder on the other. */
export async function climb(site: Site, standard: Standard, subject: Subject, watcher: Watcher): Promise<Outcome> {
  const { worktree, pool, id: runId, output, sandbox } = site;
  const { store, project } = worktree;
  const { contract, probes, waived = [], timeoutMs = DEFAULT_SETTINGS.verifyTimeoutMs } = standard;
  const { start, tree } = subject;
  const bar = await readBar(contract, project, store, start.tree);
  const plan = { store, project, pool, runId, start, files: bar.files.entries, declaredOutput: bar.declaredOutput };
  const room = contract.inPlace ? undefined : new CleanRoom({ ...plan, scripts: [...bar.trace.checkFiles] });
  const benchFor = (step: "baseline" | "checks"): Bench => ({
    bar,
    worktree,
    start,
    room,
    logFolder: path.join(output, step),
    env: contract.job && variablesOf(contract.job.vars),
    confine: sandbox && ((place) => sandbox.forCommand(place)),
    timeoutMs,
    signal: watcher.signal ?? new AbortController().signal,
    rungs: watcher.rungs,
    onRung: (rung) => watcher.onRung?.(rung, step),
  });

  const { baseline, notes } = await baselineBefore(benchFor("baseline"), tree);
  // Green before the change is how a pull request usually starts.
  notes.push(...baseline.caveats.filter(({ code }) => code !== "already-green"));
  const known = { trees: { start: start.tree, judged: tree }, changes: await diffStat(store, start.tree, tree) };
  const broken = failedSetup(baseline) ?? baseline.rungs.find(({ status }) => status === "error");
  if (broken) return { ...known, reason: { code: "baseline-failed", rung: broken }, rungs: [broken], notes };

  const ladder = await runLadder(benchFor("checks"), baseline, tree, probes);
  const { rungs, findings: flags, protectedEdits, renamedTests } = ladder;
  if (protectedEdits.length > 0) notes.push({ code: "protected-files-edited", paths: protectedEdits });
  for (const renamed of renamedTests) notes.push({ code: "test-renamed", ...renamed });
  return { ...known, reason: reasonOf(ladder, waived), rungs, flags, notes };
}

async function baselineBefore(bench: Bench, tree: ObjectId): Promise<{ baseline: Baseline; notes: Note[] }> {
  const { bar, worktree, start, room } = bench;
  if (!room) {
    const trees = { start, own: await worktree.snapshot(start), lent: start.tree };
    return { baseline: await lendTree(worktree, trees, () => takeBaseline(bench)), notes: [] };
  }
  // With the change's dependencies, a test of the start tree might not load, and so drop out of the roll call.
  const setup = await setupForStart(bar, await worktree.store.changes(start.tree, tree));
  if (setup === undefined) return { baseline: await takeBaseline(bench), notes: [] };
  const baseline = await takeBaseline({ ...bench, bar: { ...bar, contract: { ...bar.contract, setup } } });
  if (!failedSetup(baseline)) return { baseline, notes: [] };
  // Mending that install may be what the change is for.
  return { baseline: await takeBaseline(bench), notes: [{ code: "baseline-dependencies", command: setup }] };
}

function failedSetup({ rungs }: Baseline): RungResult | undefined {
  return rungs.find(({ kind, status }) => kind === "setup" && status !== "pass");
}

function reasonOf(ladder: LadderResult, waived: readonly Finding[]): VerifyReason | undefined {
  const rung = firstNotGreen(ladder);
  if (rung) return { code: "red", rung };
  const findings = (ladder.findings ?? []).filter((finding) => isGrave(finding) && !isWaived(finding, waived));
  return findings.length > 0 ? { code: "probe-contradicted", findings } : undefined;
}
