import path from "node:path";
import {
  type AgentSpec,
  type Contract,
  type Finding,
  type Role,
  type RungResult,
  type RunState,
  type RunStatus,
  runStatus,
  type Settings,
  type StopReason,
  type TaskId,
  type TaskState,
} from "@twokey/core";
import {
  type Amendment,
  type ApprovalPreview,
  amendmentsOf,
  blockingFindings,
  type Caveat,
  caveatsOf,
  coverageOf,
  criteriaMet,
  describeAmendment,
  describeCaveat,
  describeEvidence,
  describeRung,
  type Evidence,
  evidenceFor,
  isSelfReviewed,
  iterationsOf,
  mainOf,
  NO_SPEND,
  type Posted,
  type RunId,
  type RunMode,
  reviewStatus,
  type Spend,
  spendOf,
  stopMessage,
  summaryOf,
  type TaskStatus,
  taskInFocus,
  taskStatus,
  vetoOf,
} from "@twokey/core/internal";
import { previewApproval } from "@twokey/verify/internal";
import { describeNote } from "@twokey/wave";
import { diffStat, type FileStat, Store, withDraftStore } from "@twokey/workspace";
import { type RunLocation, Secrets, storeFolder } from "@twokey/workspace/internal";
import { changeOf, ownChange } from "../change/own-change.ts";
import { ensureReceipt } from "../receipt/write.ts";
import { masked, secretsOf } from "../secrets.ts";
import { type Activity, activityOf } from "./activity.ts";
import { type DeliveryReport, describeDelivery, isCommittedByHand, owesDelivery } from "./delivery.ts";
import { describePlan, type PlanReport } from "./plan.ts";
import { describeWorktree, type WorktreeReport } from "./worktree.ts";

/** A run in brief. What is not known yet, or cannot be read from a damaged log, is null. */
export interface RunSummary extends Activity {
  runId: RunId;
  status: RunStatus;
  /** Null for a run that is DONE or RUNNING. */
  reason: (StopReason & { message: string; task?: TaskId }) | null;
  goal: string | null;
  /** The folder in which the run was started. */
  folder: string | null;
  contractHash: string | null;
  iterations: number;
  candidates: number;
  spend: Spend;
  startedAt: string;
  elapsedMs: number;
  logPath: string;
  tasks: { id: TaskId; status: TaskStatus }[];
}

export interface RunResult extends RunSummary {
  /** Null unless the run is DONE. */
  receiptPath: string | null;
  contract: Contract | null;
  settings: Settings | null;
  /** The agents that have played each role, the latest last, with their models as they named them. */
  agents: Partial<Record<Role, readonly AgentSpec[]>>;
  /** Whether the reviewer's model also did some of the work; null before any review. */
  sameModel: boolean | null;
  /** The start tree and the latest snapshot, and the git directory in which they stay recoverable. */
  snapshots: { gitDir: string; start: string; latest: string } | null;
  /** From the one to the other, without what the user edited meanwhile. */
  changes: FileStat[];
  /** Whether the user's folder has been given all of them. */
  isApplied: boolean;
  /** The user has committed them since, whether through twokey or not. */
  isCommitted: boolean;
  /** The run is DONE, and its commit or pull request is being made right now. */
  isDelivering: boolean;
  /** The worker is in the user's own folder, and not in a checkout. */
  inFolder: boolean;
  /** The command that installs the dependencies which they have changed; null if there are none, and before DONE. */
  install: string | null;
  /** Whether `runs undo` has taken them out of the folder. */
  isUndone: boolean;
  /** The latest ladder, or the baseline when there has been none. */
  checks: (Omit<RungResult, "signature"> & { message: string })[];
  /** What the reviewers said of the latest tree; null if none was asked. A finding that blocks it has an id. */
  review: {
    verdict: "accept" | "veto";
    findings: (Finding & { id?: string })[];
    gates: { name: string; seats: number; accepts: number; vetoes: number }[];
  } | null;
  /** The protected tests and files that no longer hold as they were sealed, and who allowed that. */
  amendments: (Amendment & { message: string })[];
  /** What a run that stopped as `needs-approval` asks for. */
  approval: ApprovalPreview | null;
  /** What speaks for the goal; null until the checks are green. */
  evidence: (Evidence & { message: string }) | null;
  /** The tests that both passed and failed on one tree. */
  flaky: string[];
  /** The worker's last message. It is the worker's own claim, which nothing has verified. */
  summary: string | null;
  /** What the tripwire and the probes pointed out to the reviewers. */
  flags: Finding[];
  /** Each criterion of the contract, the checks that cover it, and whether there are some and they pass. */
  criteria: { id: string; text: string; coveredBy: string[]; isMet: boolean }[];
  /** What agents have posted, and the findings that went to their owners. */
  notes: (Posted & { message: string })[];
  /** The folder with the report of each of a wave's gates; null for any other run, and before acceptance. */
  reportsPath: string | null;
  /** The run whose bar this one replaced. */
  predecessor: { runId: RunId; contractHash: string } | null;
  /** The run that this one follows. */
  follows: RunId | null;
  caveats: (Caveat & { message: string })[];
  /** The sealed plan, and what has become of each task. */
  plan: PlanReport | null;
  /** Each change of run mode on a resume. */
  modeChanges: { at: string; from: RunMode; to: RunMode }[];
  /** Under best-of-N, the candidate that won the latest iteration. */
  winner: number | null;
  /** Null unless the run was given a named worktree. */
  worktree: WorktreeReport | null;
  /** Null unless a commit or a pull request was asked for. */
  delivery: DeliveryReport | null;
  /** Ignored files of the user's that had to make way for the run's. Each is kept in a tree of `snapshots.gitDir`. */
  overwritten: readonly { path: string; tree: string }[];
}

/** How a run stands beyond what its log says. */
export interface Liveness {
  isLive: boolean;
  /** Another process has the run's lock, which it keeps after DONE for the delivery. */
  isLocked?: boolean;
  /** A stop that the log could not take, or the damage that keeps it from being read. */
  unlogged?: StopReason;
}

export function summarise(
  location: RunLocation,
  state: RunState | undefined,
  { isLive, unlogged }: Liveness,
): RunSummary {
  const run = state && unlogged ? { ...state, status: "stopped" as const, stop: { reason: unlogged } } : state;
  const status = run ? runStatus(run, isLive) : "ABORTED";
  const reason = unlogged ?? run?.stop?.reason ?? (status === "INTERRUPTED" ? { code: "interrupted" } : undefined);
  return {
    runId: location.runId,
    status,
    reason: reason ? explain(reason, run, location) : null,
    goal: run?.goal ?? null,
    folder: run ? path.join(run.project.root, run.project.folder) : null,
    contractHash: (run && mainOf(run)?.seal?.contractHash) ?? null,
    iterations: run?.tasks.reduce((sum, task) => sum + iterationsOf(task), 0) ?? 0,
    candidates: run?.settings.candidates ?? 1,
    spend: run ? spendOf(run) : NO_SPEND,
    startedAt: new Date(location.createdAt).toISOString(),
    elapsedMs: run?.elapsedMs ?? 0,
    logPath: location.logPath,
    tasks: run?.tasks.map((task) => ({ id: task.id, status: taskStatus(run, task, isLive) })) ?? [],
    ...activityOf(location, run, isLive),
  };
}

export async function describeRun(
  location: RunLocation,
  state: RunState | undefined,
  liveness: Liveness,
  store = new Store(storeFolder(location.projectFolder)),
): Promise<RunResult> {
  const [main, task] = state ? [mainOf(state), taskInFocus(state)] : [];
  const isMidPlan = state?.merge?.phase === "running" && task === main;
  const rungs = isMidPlan ? [] : ((task?.attempt ? task.attempt.ladder : task?.baseline)?.rungs ?? []);
  const change = state && main && changeOf(state, main);
  const snapshots = change ? { gitDir: store.dir, ...change } : null;
  const evidence = state && main && evidenceFor(state, main);
  // The verdict stands without its snapshots, should someone have cleared them away.
  const none = { changes: [], isApplied: true };
  const [{ changes, isApplied }, receiptPath] = await Promise.all([
    state && snapshots ? changesOf(state, store).catch(() => none) : none,
    state?.status === "done" && !liveness.unlogged ? ensureReceipt(location, store) : null,
  ]);
  return {
    ...summarise(location, state, liveness),
    receiptPath,
    contract: main?.contract ?? null,
    settings: state?.settings ?? null,
    agents: state?.cast ?? {},
    sameModel: (state && isSelfReviewed(state)) ?? null,
    snapshots,
    changes,
    isApplied,
    isCommitted:
      state?.delivery.commit !== undefined ||
      (state?.status === "done" && isApplied && (await isCommittedByHand(state, changes))),
    isDelivering:
      liveness.isLocked === true && state !== undefined && !state.delivery.error && owesDelivery(location, state),
    inFolder: state?.inFolder ?? false,
    install: main?.install ?? null,
    isUndone: state?.folder?.isUndone === true,
    checks: rungs.map(({ signature: _signature, ...rung }) => ({ ...rung, message: describeRung(rung) })),
    review: task ? describeReview(task) : null,
    amendments: (state ? amendmentsOf(state) : []).map((one) => ({ ...one, message: describeAmendment(one) })),
    approval: task && state?.stop?.reason.code === "needs-approval" ? await maskedApproval(store, state, task) : null,
    evidence: evidence ? { ...evidence, message: describeEvidence(evidence) } : null,
    flaky: [...new Set(state?.tasks.flatMap(({ flaky }) => flaky))],
    summary: (state && summaryOf(state)) ?? null,
    flags: task?.attempt?.ladder?.findings ?? [],
    criteria: main
      ? coverageOf(main.contract).map((one) => ({ ...one, isMet: criteriaMet(main).includes(one.id) }))
      : [],
    notes: (state?.board ?? []).map((note) => ({ ...note, message: describeNote(note) })),
    reportsPath: state?.planning?.plan?.wave && main?.base ? path.join(location.folder, "reports") : null,
    predecessor: state?.ancestry ? { runId: state.ancestry.runId, contractHash: state.ancestry.contractHash } : null,
    follows: state?.precedent?.runId ?? null,
    caveats: (state && task ? caveatsOf(state, task) : []).map((caveat) => ({
      ...caveat,
      message: describeCaveat(caveat),
    })),
    plan: state ? describePlan(state, { ...liveness, logPath: location.logPath, isApplied }) : null,
    modeChanges: (state?.modeChanges ?? []).map((change) => ({ ...change, at: new Date(change.at).toISOString() })),
    winner: task?.winner ?? null,
    worktree: await describeWorktree(location, state),
    delivery: state ? describeDelivery(state) : null,
    overwritten: state?.overwritten ?? [],
  };
}

function changesOf(state: RunState, store: Store): Promise<Pick<RunResult, "changes" | "isApplied">> {
  const describe = async (trees: Store) => {
    const change = await ownChange(trees, state);
    if (!change) return { changes: [], isApplied: true };
    const { from, applied, whole } = change;
    return { changes: await diffStat(trees, from, whole), isApplied: applied === whole && !state.folder?.isUndone };
  };
  // Only these take a merge, and a run that is only shown must write nothing to its store.
  return state.folder?.edits.length || state.merge ? withDraftStore(store.dir, describe) : describe(store);
}

async function maskedApproval(store: Store, state: RunState, task: TaskState): Promise<ApprovalPreview> {
  const { mask } = await secretsOf(state, store).catch(() => Secrets.ofEnv());
  return masked(await previewApproval(store, task), mask);
}

function explain(reason: StopReason, run: RunState | undefined, { logPath }: RunLocation): RunSummary["reason"] {
  const task = run && taskInFocus(run);
  const message = stopMessage(reason, logPath);
  if (task?.child) return { ...reason, task: task.id, message: `Task ${task.id}: ${message}` };
  const isInFolder = run?.inFolder && run.merge?.phase !== "running" && !task?.round;
  if (reason.code !== "interrupted" || !isInFolder) return { ...reason, message };
  return { ...reason, message: "The run was interrupted. What the worker had changed is still in your folder." };
}

function describeReview(task: TaskState): RunResult["review"] {
  const reviews = task.attempt?.reviews ?? [];
  const gates = reviews.map(({ gate: name, seats, votes }) => {
    const accepts = votes.filter((vote) => reviewStatus(vote) === "pass").length;
    return { name, seats, accepts, vetoes: votes.length - accepts };
  });
  if (vetoOf(task.attempt)) return { verdict: "veto", findings: blockingFindings(task), gates };
  const findings = reviews.flatMap(({ votes }) => votes.flatMap((vote) => vote.findings));
  return reviews.length > 0 ? { verdict: "accept", findings, gates } : null;
}
