import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { heldOutBytes } from "@twokey/contract/internal";
import { type EventOf, type Plan, type RunState, type Settings, UsageError } from "@twokey/core";
import {
  MAIN_TASK,
  mainOf,
  type PlanPreview,
  type Project,
  required,
  requireShortNote,
  type SealPreview,
} from "@twokey/core/internal";
import { Roster } from "@twokey/harness-kit/internal";
import type { RunResult } from "@twokey/runs";
import {
  deliver,
  describeRun,
  Journal,
  openLog,
  owesDelivery,
  precedentOf,
  readWhole,
  reopenLog,
  requireDeliverable,
} from "@twokey/runs/internal";
import { requireSandbox } from "@twokey/sandbox";
import { sandboxOnResume } from "@twokey/sandbox/internal";
import { writeSharedJobFiles } from "@twokey/spawn/internal";
import { previewBar, readBar } from "@twokey/verify";
import { startWith, storeHeldOut } from "@twokey/verify/internal";
import {
  enter,
  previewPlan,
  previewWorktree,
  reportPaths,
  requireSameWorktree,
  type WorktreePreview,
  writeReports,
} from "@twokey/wave/internal";
import { named, Store, Worktree } from "@twokey/workspace";
import {
  createProjectFolder,
  findRun,
  newRunLocation,
  type RunLocation,
  type RunQuery,
  stateFolder,
  storeFolder,
  withRunLock,
} from "@twokey/workspace/internal";
import { leaveCluster } from "./cluster/sweep.ts";
import { occupiesFolder, RunContext } from "./context/context.ts";
import type { Host } from "./host.ts";
import { driveRun } from "./loop/drive-run.ts";
import { recover } from "./loop/recovery.ts";
import { type PlaceRequest, type RunRequest, readRequest, requireRoomForFiles } from "./request/request.ts";
import { checkSettings, requireRungs, requireWayToSeal } from "./request/settings.ts";
import { previewSeal } from "./steps/seal.ts";
import { openWorktree } from "./user-folder.ts";
import { realPorts } from "./world/ports.ts";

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
  const base = destination && !isCopied ? "" : (ancestry ?? host.shared?.folder)?.head?.commit;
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
    const worktree = await withFolder(() => openWorktree(location.projectFolder, project));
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
    const run = new RunContext({ location, journal, worktree, roster, host, origin, ports: realPorts });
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
    const worktree = await withFolder(() => openWorktree(location.projectFolder, project));
    const run = new RunContext({ location, journal, worktree, roster, host, origin, ports: realPorts });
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
    const preview = previewSeal(contract, await previewBar(await readBar(contract, project, store, tree)));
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

function driveToResult(run: RunContext): Promise<RunResult> {
  return driveAndDeliver(run).finally(() => run.diagnostics.close());
}

async function driveAndDeliver(run: RunContext): Promise<RunResult> {
  const harnesses = run.roster.unmetered();
  if (harnesses.length > 0) run.report({ type: "unmetered", harnesses });
  writeSharedJobFiles(run, run.host.cli);
  run.worktree.overlook(reportPaths(run.state));
  const unlogged = await driveRun(run).finally(() => run.sandbox?.release());
  const { location, signal } = run;
  if (!unlogged) await deliver({ location, journal: run, withFolder: run.trees.withFolder, isCurrent: true, signal });
  try {
    writeReports(run.location, run.state);
  } catch (err) {
    run.diagnostics.error({ err }, "the gates' reports were not written");
  }
  return describeRun(run.location, run.state, { isLive: false, unlogged }, run.worktree.store);
}
