import path from "node:path";
import {
  type Contract,
  DEFAULT_SETTINGS,
  type Finding,
  type LadderResult,
  type ObjectId,
  type Role,
  type RungResult,
} from "@twokey/core";
import {
  type Allowance,
  amendmentsIn,
  approvalsOf,
  type Baseline,
  firstNotGreen,
  isGrave,
  isWaived,
  notableEdits,
  openProposals,
  type Probe,
  type StageReview,
  type Start,
  tally,
  variablesOf,
} from "@twokey/core/internal";
import { diffStat, lendTree } from "@twokey/workspace";
import { previewProposals } from "../amendments/preview.ts";
import { readBar } from "../bar.ts";
import { takeBaseline } from "../ladder/baseline.ts";
import { runLadder } from "../ladder/ladder.ts";
import type { VerifyContext } from "../run/context.ts";
import { setupForStart } from "../setup/for-start.ts";
import { ladderWithAllowances } from "./allowances.ts";
import { type CheckFolder, roomFor } from "./check-folder.ts";
import type { Note } from "./notes.ts";
import type { VerifyReason } from "./refusal.ts";
import type { Outcome } from "./result.ts";
import { ChangeReviewers, type Reviewers } from "./reviewers.ts";

/** What a tree is held to. */
export interface Standard {
  contract: Contract;
  /** Those that agents appended in a run, and the findings that a person waived in it. */
  probes?: readonly Probe[];
  waived?: readonly Finding[];
  /** The leave that was given in a run. */
  allowances?: readonly Allowance[];
  /** The tree has been judged before, in a run. */
  isRepeat?: boolean;
  /** A person allows whatever else needs leave. */
  approve?: boolean;
  /** A test that failed at the start may go on failing, unless the change has edited it. */
  leavesOldFailures?: boolean;
  /** One that was taken earlier on the same start tree, and the way to keep one that is taken now. */
  baseline?: Baseline;
  onBaseline?(baseline: Baseline): void;
  /** Absent, no agent is asked. */
  reviewers?: Reviewers;
  timeoutMs?: number;
}

export interface Subject {
  start: Start;
  tree: ObjectId;
}

export interface Watcher {
  signal?: AbortSignal;
  /** The rungs that a contract's `custom` checks name. */
  rungs?: VerifyContext["rungs"];
  /** Called as each command starts. */
  onRung?(rung: Pick<RungResult, "kind" | "command" | "against">, step: "baseline" | "checks"): void;
  /** Called as each agent is asked. */
  onCall?(role: Role): void;
}

/** The baseline on the start tree, then the ladder on the other, and then any reviewers. */
export async function climb(
  checkFolder: CheckFolder,
  standard: Standard,
  subject: Subject,
  watcher: Watcher,
): Promise<Outcome> {
  const { worktree, output, sandbox } = checkFolder;
  const { store, project } = worktree;
  const {
    contract,
    probes,
    allowances,
    approve,
    reviewers,
    waived = [],
    timeoutMs = DEFAULT_SETTINGS.verifyTimeoutMs,
  } = standard;
  const { start, tree } = subject;
  const bar = await readBar(contract, project, store, start.tree);
  const { room, secrets } = await roomFor(checkFolder, bar, start);
  const signal = watcher.signal ?? new AbortController().signal;
  const reviewing =
    reviewers && new ChangeReviewers({ ...reviewers, bar, room, sandbox, secrets, signal, onCall: watcher.onCall });
  const contextFor = (step: "baseline" | "checks"): VerifyContext => ({
    bar,
    worktree,
    start,
    room: contract.inPlace ? undefined : room,
    allowances,
    inFolder: true,
    secrets,
    // A receipt's run has been past the secret rung, with the secrets of its own machine.
    ownBase: standard.isRepeat ? tree : undefined,
    logFolder: path.join(output, step),
    env: contract.job && variablesOf(contract.job.vars),
    confine: sandbox && ((place) => sandbox.forCommand(place)),
    timeoutMs,
    signal,
    rungs: watcher.rungs,
    onRung: (rung) => watcher.onRung?.(rung, step),
  });

  const { baseline, notes } = standard.baseline
    ? { baseline: standard.baseline, notes: [] }
    : await baselineBefore(contextFor("baseline"), tree);
  // Green before the change is how a pull request usually starts.
  notes.push(...baseline.caveats.filter(({ code }) => code !== "already-green"));
  const known = { trees: { start: start.tree, judged: tree }, changes: await diffStat(store, start.tree, tree) };
  const broken = failedSetup(baseline) ?? baseline.rungs.find(({ status }) => status === "error");
  if (broken) return { ...known, reason: { code: "baseline-failed", rung: broken }, rungs: [broken], notes };

  standard.onBaseline?.(baseline);
  const asking = { baseline, tree, probes, approve, leavesOldFailures: standard.leavesOldFailures, arbiter: reviewing };
  let ladder = await ladderWithAllowances(contextFor("checks"), asking);
  const { protectedEdits, renamedTests, evidence, flaky = [] } = ladder;
  if (notableEdits(ladder).length > 0) notes.push({ code: "protected-files-edited", paths: notableEdits(ladder) });
  for (const renamed of renamedTests) notes.push({ code: "test-renamed", ...renamed });
  if (flaky.length > 0) notes.push({ code: "flaky-tests", tests: flaky });
  if (contract.knownFailures) notes.push({ code: "known-failures", tests: contract.knownFailures });

  const amendments = amendmentsIn(ladder.proposals ?? []);
  const facts = { tree, protectedEdits, amendments, evidence, baseline: baseline.rungs, rungs: ladder.rungs };
  const reviews = reasonOf(ladder, waived)
    ? undefined
    : await reviewing?.review({ ...facts, notes: [], caveats: baseline.caveats, flags: ladder.findings ?? [] });
  const named = (reviews ?? []).flatMap(({ votes }) => votes.flatMap((vote) => vote.probes ?? []));
  // The tree is the one that has just been given leave.
  const context = { ...contextFor("checks"), flaky, allowances: approvalsOf(ladder.proposals ?? []) };
  if (named.length > 0 && !vetoIn(reviews)) ladder = await runLadder(context, baseline, tree, named);

  const reason = reasonOf(ladder, waived) ?? vetoIn(reviews);
  const trees = { from: start.tree, to: tree };
  const approval = reason?.code === "needs-approval" ? await previewProposals(store, trees, ladder) : undefined;
  return {
    ...known,
    reason,
    rungs: ladder.rungs,
    flags: ladder.findings,
    amendments,
    approval,
    evidence,
    flaky,
    reviews,
    notes,
  };
}

async function baselineBefore(context: VerifyContext, tree: ObjectId): Promise<{ baseline: Baseline; notes: Note[] }> {
  const { bar, worktree, start, room } = context;
  if (!room) {
    const trees = { start, own: await worktree.snapshot(start), lent: start.tree };
    return { baseline: await lendTree(worktree, trees, () => takeBaseline(context)), notes: [] };
  }
  // With the change's dependencies, a test of the start tree might not load, and so drop out of the roll call.
  const setup = await setupForStart(bar, await worktree.store.changes(start.tree, tree));
  if (setup === undefined) return { baseline: await takeBaseline(context), notes: [] };
  const baseline = await takeBaseline({ ...context, bar: { ...bar, contract: { ...bar.contract, setup } } });
  if (!failedSetup(baseline)) return { baseline, notes: [] };
  // Mending that install may be what the change is for.
  return { baseline: await takeBaseline(context), notes: [{ code: "baseline-dependencies", command: setup }] };
}

function failedSetup({ rungs }: Baseline): RungResult | undefined {
  return rungs.find(({ kind, status }) => kind === "setup" && status !== "pass");
}

function vetoIn(reviews: readonly StageReview[] = []): VerifyReason | undefined {
  const failed = reviews.find(({ seats, votes }) => tally(seats, votes) !== "pass");
  return failed && { code: "veto", gate: failed.gate, findings: failed.votes.flatMap(({ findings }) => findings) };
}

function reasonOf(ladder: LadderResult, waived: readonly Finding[]): VerifyReason | undefined {
  const proposals = openProposals(ladder);
  if (proposals.length > 0) return { code: "needs-approval", count: proposals.length, proposals };
  const rung = firstNotGreen(ladder);
  if (rung) return { code: "red", rung };
  const findings = (ladder.findings ?? []).filter((finding) => isGrave(finding) && !isWaived(finding, waived));
  return findings.length > 0 ? { code: "probe-contradicted", findings } : undefined;
}
