import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type ContractSource, heldOutBytes, type PlanSource } from "@twokey/contract";
import {
  type DeliveryOptions,
  type EventOf,
  MAIN_TASK,
  mainOf,
  type Plan,
  type Project,
  type RunState,
  requireShortNote,
  type Settings,
  UsageError,
} from "@twokey/core";
import type { readPlaybook } from "@twokey/spawn";
import { readBar } from "@twokey/verify";
import { named, Store, Worktree } from "@twokey/workspace";
import { Roster } from "./agents.ts";
import { reportPaths, writeReports } from "./closure/write-reports.ts";
import { leaveCluster } from "./cluster/sweep.ts";
import { startWith, storeHeldOut } from "./contract/own-files.ts";
import { readRequest, requireRoomForFiles } from "./contract/request.ts";
import { deliver, owesDelivery, requireDeliverable } from "./delivery/deliver.ts";
import { occupiesFolder, RunContext } from "./drive/context.ts";
import { drive } from "./drive/drive.ts";
import { required } from "./drive/performer.ts";
import { recover } from "./drive/recovery.ts";
import { previewSeal } from "./drive/seal.ts";
import { readWhole } from "./folder/own-change.ts";
import { settleFolder } from "./folder/write.ts";
import type { Host, SealPreview } from "./host.ts";
import { Journal } from "./log/journal.ts";
import { reopenLog } from "./log/side-files.ts";
import { type PlanPreview, previewPlan } from "./plan/preview.ts";
import { setSharedDesk } from "./playbook/desk.ts";
import { precedentOf } from "./precedent.ts";
import { describeRun, type RunResult } from "./report/result.ts";
import { openLog, type RunQuery } from "./runs.ts";
import { requireSandbox, sandboxOnResume } from "./sandbox/require.ts";
import { checkSettings, type GivenSettings, requireRungs, requireWayToSeal } from "./settings.ts";
import {
  createProjectFolder,
  findRun,
  newRunLocation,
  type RunLocation,
  stateFolder,
  storeFolder,
} from "./state/layout.ts";
import { withRunLock } from "./state/lock.ts";
import { enter, previewWorktree, requireSameWorktree, type WorktreePreview } from "./worktrees/enter.ts";

interface PlaceRequest {
  /** Has the worker in the user's own folder, and not in a checkout. A run stays where it began. */
  inFolder?: boolean;
  /** On a resume, what is given goes over what the run has. */
  delivery?: DeliveryOptions;
  /** The named worktree to work in. The result is committed to its branch. A run stays in the one where it began. */
  worktree?: string;
  /**
   * Given the variables that lead to the user's folder, with their values for the worktree; undefined means unset. Agents
   * and checks inherit `process.env`, so a program that drives one run at a time should apply them there.
   */
  onWorktreeEnv?(changes: Record<string, string | undefined>): void;
}

export interface RunRequest extends PlaceRequest {
  /** The folder to work in. */
  cwd: string;
  /** With no check in it, an author writes them. */
  contract: ContractSource;
  /** Has an author add to the checks that are given. */
  generate?: boolean;
  /** The run whose bar this one replaces. It takes over that run's work, and its goal unless it has one. */
  recontract?: string;
  /** The run that this one follows, with a goal and a bar of its own. Its agents are told what that run did. */
  follows?: string;
  /** The tasks that lead to the goal. Without them, a mode other than `single` has a planner write some. */
  plan?: PlanSource;
  /** In place of `plan`, one that is already in its canonical form, as that of a wave file is. */
  compiledPlan?: Plan;
  /** In place of a plan, as `readPlaybook` of `@twokey/spawn` gives it. Its checks join the contract's. */
  playbook?: Pick<ReturnType<typeof readPlaybook>, "plan" | "checks" | "vars">;
  settings: GivenSettings;
}

export interface ResumeRequest extends RunQuery, PlaceRequest {
  /** Given the settings stored with the run, those to go on with. The bar is not among them. */
  adjust?(stored: Settings, project: Project): Settings | Promise<Settings>;
  /** Goes into every prompt from now on. */
  note?: string;
  /** Findings that a person sets aside, by their ids in the run's result. */
  waive?: readonly { id: string; reason?: string }[];
  /** A person allows what the run stopped as `needs-approval` for. */
  approve?: boolean;
}

/** Runs a goal to its verdict. Rejects with a `UsageError` before any spend, and otherwise resolves. */
export async function startRun(request: RunRequest, host: Host): Promise<RunResult> {
  const { project: present, destination, contract, generate, ...beginning } = await readRequest(request, host);
  const { plan, ancestry } = beginning;
  const { delivery = {} } = request;
  const settings = checkSettings(request.settings, { contract, hasPlan: plan !== undefined });
  const isCopied = destination?.found === "nothing";
  const base = destination && !isCopied ? "" : ancestry?.head?.commit;
  await requireDeliverable(destination?.origin ?? present.root, delivery, { base, isCopied });
  const roster = await findAgents(settings, present, host, plan);
  requireRungs(contract, host);
  requireWayToSeal(settings, host, { contract: true, plan: true });
  const precedent =
    request.follows === undefined ? undefined : await precedentOf({ id: request.follows, cwd: request.cwd }, host);
  const project = destination?.project ?? present;
  const origin = destination?.origin;
  const location = newRunLocation(createProjectFolder(stateFolder(host.home), project, origin));
  return withRunLock(location, occupiesFolder(beginning, origin), async (withFolder) => {
    if (destination) {
      await enter(destination, location, () => requireRoomForFiles(contract, project, ancestry));
      request.onWorktreeEnv?.(named.environmentFor(destination));
    }
    const worktree = await withFolder(() => openWorktree(location, project));
    await storeHeldOut(worktree.store, heldOutBytes(request.contract));
    const created: EventOf<"run.created"> = {
      type: "run.created",
      at: location.createdAt,
      runId: location.runId,
      goal: contract.goal,
      project,
      settings,
      tasks: [{ id: MAIN_TASK, dependsOn: [], contract, generate }],
      precedent,
      delivery,
      ...beginning,
    };
    const journal = Journal.create(location.logPath, created);
    const run = new RunContext({ location, journal, worktree, roster, host, origin });
    run.report({ type: "event", event: created, state: run.state });
    return driveToResult(run);
  });
}

/** Goes on from where a run's log ends. A run whose log is damaged is only reported, as is one that is DONE and delivered. */
export async function resumeRun(request: ResumeRequest, host: Host): Promise<RunResult> {
  const { id, cwd, adjust, note, waive = [], approve } = request;
  requireShortNote(note);
  const location = findRun(stateFolder(host.home), cwd, id);
  const checkout = requireSameWorktree(location, request.worktree);
  const { log: seen, damage } = openLog(location);
  if (!seen) return describeRun(location, undefined, { isLive: false, unlogged: damage });
  const { project, status, inFolder, head, delivery } = seen.state;
  if (request.inFolder && !inFolder)
    throw new UsageError(`run ${location.runId} works in a checkout, and cannot move to your folder; drop --in-folder`);
  const options = { ...delivery.asked, ...request.delivery };
  const isAskedAnew = !isDeepStrictEqual(options, delivery.asked);
  if (status === "done" && !owesDelivery(location, { ...seen.state, delivery: { ...delivery, asked: options } }))
    return describeRun(location, seen.state, { isLive: false });

  if (status !== "done") requireProject(location, project, checkout);
  if (status !== "done" || isAskedAnew)
    await requireDeliverable(checkout?.origin ?? project.root, options, { base: checkout ? "" : head?.commit });
  const going = status === "done" ? undefined : await settingsOnResume(seen.state, adjust, host);
  const origin = checkout?.origin;
  return withRunLock(location, going !== undefined && occupiesFolder(seen.state, origin), async (withFolder) => {
    // Another process may have moved the run on before the lock was ours.
    const journal = reopenLog(location, readWhole(location));
    if (isAskedAnew) journal.record({ type: "delivery.asked", at: Date.now(), options });
    if (!going || journal.state.status === "done") {
      await deliver({ location, journal, withFolder, signal: host.signal });
      return describeRun(location, journal.state, { isLive: false });
    }
    const { settings, roster } = going;
    if (checkout) request.onWorktreeEnv?.(named.environmentFor(checkout));
    const worktree = await withFolder(() => openWorktree(location, project));
    const run = new RunContext({ location, journal, worktree, roster, host, origin });
    const leaving = leaveCluster(run, settings);
    await recover(run, { settings, note, waive, approve });
    return driveToResult(run).finally(() => leaving);
  });
}

function requireProject({ runId }: RunLocation, { root }: Project, worktree: { name: string } | undefined): void {
  if (fs.existsSync(root)) return;
  throw new UsageError(
    worktree
      ? `run ${runId} worked in the worktree ${worktree.name}, which is gone; start a new run with --worktree ${worktree.name}`
      : `run ${runId} worked in ${root}, which is gone; put it back to resume`,
  );
}

/** Throws a `UsageError` if the run cannot go on with them. */
async function settingsOnResume(state: RunState, adjust: ResumeRequest["adjust"], host: Host) {
  const { project, tasks, planning, merge, settings: stored } = state;
  const { contract } = required(mainOf(state));
  const hasPlan = merge !== undefined || planning?.hasPlanner === false;
  const asked = (await adjust?.(stored, project)) ?? stored;
  const settings = checkSettings(
    { ...asked, sandbox: sandboxOnResume(stored, asked, contract) },
    { contract, hasPlan },
  );
  const roster = await findAgents(settings, project, host, planning?.plan);
  const awaitsSeal = tasks.some(({ seal, child, generate }) => !seal && (!child || generate));
  requireRungs(contract, host);
  requireWayToSeal(settings, host, { contract: awaitsSeal, plan: !merge });
  return { settings, roster };
}

/** What a run would seal, and with which settings. It runs no check and no agent, and leaves nothing behind. */
export async function previewRun(
  request: RunRequest,
  host: Pick<Host, "harness" | "home">,
): Promise<SealPreview & { settings: Settings; plan?: PlanPreview; worktree?: WorktreePreview }> {
  const { project, destination, contract, generate = false, plan, inFolder } = await readRequest(request, host);
  const settings = checkSettings(request.settings, { contract, hasPlan: plan !== undefined });
  await Roster.load(settings, host, plan);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-preview-"));
  try {
    const store = await Store.create(storeFolder(createProjectFolder(stateFolder(scratch), project)));
    const { tree } = await startWith(contract, await new Worktree(project, store).captureStart(), { project, store });
    const preview = await previewSeal(await readBar(contract, project, store, tree));
    const worktree = destination && previewWorktree(destination);
    return {
      ...preview,
      inFolder,
      hasAuthor: generate,
      settings,
      worktree,
      ...(plan && { plan: previewPlan(plan, settings) }),
    };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

async function findAgents(settings: Settings, project: Project, host: Host, plan?: Plan): Promise<Roster> {
  const roster = await Roster.load(settings, host, plan);
  await roster.check(project);
  await requireSandbox(settings.sandbox, project);
  return roster;
}

async function openWorktree({ projectFolder }: RunLocation, project: Project): Promise<Worktree> {
  const worktree = new Worktree(project, await Store.create(storeFolder(projectFolder)));
  await settleFolder(worktree);
  return worktree;
}

async function driveToResult(run: RunContext): Promise<RunResult> {
  const harnesses = run.roster.unmetered();
  if (harnesses.length > 0) run.report({ type: "unmetered", harnesses });
  const playbook = run.state.planning?.plan?.playbook;
  if (playbook) setSharedDesk(run, playbook.templates);
  run.worktree.overlook(reportPaths(run.state));
  const unlogged = await drive(run).finally(() => run.sandbox?.release());
  const { location, signal } = run;
  if (!unlogged)
    await deliver({ location, journal: run, withFolder: (use) => run.withFolder(use), isCurrent: true, signal });
  try {
    writeReports(run.location, run.state);
  } catch (err) {
    run.diagnostics.error({ err }, "the gates' reports were not written");
  }
  return describeRun(run.location, run.state, { isLive: false, unlogged }, run.worktree.store);
}
