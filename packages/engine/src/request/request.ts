import path from "node:path";
import { type ContractSource, compileContract, compilePlan, type PlanSource } from "@twokey/contract";
import { type Contract, type Plan, type RunState, UsageError } from "@twokey/core";
import {
  type Ancestry,
  type Change,
  type DeliveryOptions,
  type GivenSettings,
  listOf,
  MAIN_TASK,
  type Project,
  subjectOf,
} from "@twokey/core/internal";
import { openLog, workToCarry } from "@twokey/runs/internal";
import type { readPlaybook } from "@twokey/spawn/internal";
import { filesInTheWay } from "@twokey/verify/internal";
import { type Destination, findDestination, requireOwnPaths, requireSameWorktree } from "@twokey/wave/internal";
import { findProject } from "@twokey/workspace";
import { type CommitRecord, findRun, isLive, type RunLocation, stateFolder } from "@twokey/workspace/internal";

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

export interface PlaceRequest {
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
