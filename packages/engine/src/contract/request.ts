import path from "node:path";
import { compileContract, compilePlan } from "@twokey/contract";
import {
  type Ancestry,
  type Change,
  type Contract,
  MAIN_TASK,
  type Plan,
  type Project,
  type RunState,
  subjectOf,
  UsageError,
} from "@twokey/core";
import { listOf } from "@twokey/verify";
import { findProject } from "@twokey/workspace";
import { workToCarry } from "../folder/carry.ts";
import type { RunRequest } from "../run.ts";
import { openLog } from "../runs.ts";
import { findRun, type RunLocation, stateFolder } from "../state/layout.ts";
import { isLive } from "../state/lock.ts";
import type { CommitRecord } from "../state/worktree-records.ts";
import { type Destination, findDestination, requireOwnPaths, requireSameWorktree } from "../worktrees/enter.ts";
import { filesInTheWay } from "./own-files.ts";

interface Beginning {
  /** The user's own, for as long as the destination has no checkout. */
  project: Project;
  destination?: Destination;
  /** With `generate`, the person's part of it. */
  contract: Contract;
  generate?: true;
  ancestry?: Ancestry;
  plan?: Plan;
  inFolder: boolean;
  carried?: Change;
}

interface Predecessor {
  project: Project;
  ancestry: Ancestry;
  seed: Contract;
  hadAuthor: boolean;
  location: RunLocation;
  state: RunState;
  worktree?: CommitRecord;
}

/** What a request asks to be sealed, and where. Throws a `UsageError` for one that cannot be. */
export async function readRequest(request: RunRequest, { home }: { home?: string }): Promise<Beginning> {
  const earlier = request.recontract === undefined ? undefined : predecessor(request.recontract, request, home);
  const given = compileContract(
    { ...request.contract, goal: request.contract.goal ?? earlier?.seed.goal },
    { isSeed: true },
  );
  const { playbook } = request;
  if (playbook && (request.plan || earlier))
    throw new UsageError("a playbook is a plan of its own, and starts a new run; drop the other plan or run");
  const generate = request.generate || (given.checks.length === 0 && !playbook) || undefined;
  const contract = earlier
    ? succeeding(earlier.seed, given, { keepsChecks: earlier.hadAuthor && given.checks.length === 0 })
    : playbook
      ? accepting(playbook, given)
      : given;
  const here = await findProject(earlier ? path.join(earlier.project.root, earlier.project.folder) : request.cwd);
  const inherited = earlier?.worktree;
  const name = inherited?.name ?? request.worktree;
  const user = inherited ? { ...here, root: inherited.origin } : here;
  const destination =
    name === undefined ? undefined : { ...(await findDestination(stateFolder(home), user, name)), inherited };
  const project = destination?.found === "checkout" ? destination.project : here;
  if (destination?.found !== "branch") requireRoomForFiles(contract, project, earlier?.ancestry);
  const plan = playbook?.plan ?? request.compiledPlan ?? (request.plan && compilePlan(request.plan));
  if (destination) requireOwnPaths(destination, contract, plan);
  const inFolder = request.inFolder === true || contract.inPlace || earlier?.state.inFolder === true;
  const followed = request.follows === undefined ? undefined : findRun(stateFolder(home), request.cwd, request.follows);
  const before = earlier?.location ?? followed;
  const carried =
    before &&
    (await workToCarry(before, { root: (destination?.project ?? project).root, inFolder, isSuccessor: !!earlier }));
  const ancestry = earlier && { ...earlier.ancestry, folder: inFolder ? undefined : earlier.ancestry.folder };
  return { project, destination, contract, generate, ancestry, plan, inFolder, carried };
}

export function requireRoomForFiles(contract: Contract, project: Project, ancestry: Ancestry | undefined): void {
  const paths = filesInTheWay(contract, project, ancestry?.contract);
  if (paths.length > 0) {
    throw new UsageError(
      `the contract's files would replace yours: ${listOf(paths)}; move those away, or drop them from the contract`,
    );
  }
}

/** A playbook's acceptance. It needs no author, since each of its tasks has a bar of its own. */
function accepting({ checks, vars }: NonNullable<RunRequest["playbook"]>, given: Contract): Contract {
  const own = [...new Set(checks)].filter((run) => !given.checks.some((check) => subjectOf(check) === run));
  return {
    ...given,
    checks: [...own.map((run) => ({ kind: "command" as const, run })), ...given.checks],
    job: { mode: "leaf", text: given.goal, vars, inputs: [], outputs: [] },
  };
}

function predecessor(id: string, request: RunRequest, home: string | undefined): Predecessor {
  const location = findRun(stateFolder(home), request.cwd, id);
  const state = openLog(location).log?.state;
  const task = state?.tasks.find((one) => one.id === MAIN_TASK);
  const { runId } = location;
  // A successor that was never sealed replaced nothing.
  if (state?.ancestry && !task?.seal) return predecessor(state.ancestry.runId, request, home);
  if (!state || !task?.seal)
    throw new UsageError(`run ${runId} has no sealed contract to replace; resume it, or start a new run`);
  if (state.status === "done")
    throw new UsageError(`run ${runId} is DONE, so its bar was met; start a new run for a new goal`);
  if (isLive(location)) throw new UsageError(`run ${runId} is still running; wait for it, or stop it first`);
  const ancestry: Ancestry = {
    ...task.seal,
    runId,
    firstRunId: state.ancestry?.firstRunId ?? runId,
    contract: task.contract,
    findings: task.attempt?.ruling?.findings ?? [],
    head: state.head,
    folder: state.folder && { latest: state.folder.latest, edits: state.folder.edits },
  };
  const worktree = requireSameWorktree(location, request.worktree);
  return {
    project: state.project,
    ancestry,
    seed: task.drafting.seed,
    hadAuthor: task.generate === true,
    worktree,
    location,
    state,
  };
}

/** All that the person asked of the earlier run still holds, unless they say otherwise. Only its checks are replaced. */
function succeeding(earlier: Contract, given: Contract, { keepsChecks }: { keepsChecks: boolean }): Contract {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined && value !== false);
  const both = (key: "protect" | "unprotect" | "env") => [...new Set([...earlier[key], ...given[key]])].sort();
  return {
    ...earlier,
    job: undefined,
    files: keepsChecks ? earlier.files : undefined,
    ...Object.fromEntries(stated),
    checks: keepsChecks ? earlier.checks : given.checks,
    gates: given.gates.some(({ name, rubric }) => name !== "review" || rubric) ? given.gates : earlier.gates,
    protect: both("protect"),
    unprotect: both("unprotect"),
    env: both("env"),
  };
}
