import fs from "node:fs";
import path from "node:path";
import type { ObjectId, RunState, TaskState } from "@twokey/core";
import { type Baseline, mainOf, type Project, required } from "@twokey/core/internal";
import type { Roster } from "@twokey/harness-kit/internal";
import { requireSandbox, SandboxPolicy } from "@twokey/sandbox";
import { readBar } from "@twokey/verify";
import { install } from "@twokey/verify/internal";
import { Store, Worktree } from "@twokey/workspace";
import { Courier, type Environment, makeStandIn, removePath, storeFolder } from "@twokey/workspace/internal";
import type { CheckoutPort } from "../context/ports.ts";
import { Shared } from "../shared.ts";
import { Places } from "../world/places.ts";
import type { Brief } from "./protocol.ts";
import { unfit } from "./unfit.ts";

interface Ready {
  worktree: Worktree;
  ignoreRules: ObjectId;
  /** What the steps on this machine have in common. */
  checkouts: CheckoutPort;
  shared: Shared;
}

/**
 * What a worker keeps for one run. The user's folder is on another machine, so a stand-in takes its place: the tree of
 * Seal, with the contract's setup run in it. Checkouts and rooms are then made from that, as they are anywhere.
 */
export class Replica {
  readonly folder: string;
  readonly store: Store;
  readonly courier: Courier;
  /** The last order that was fetched, whose objects need not come again. */
  held?: ObjectId;
  #checked?: string;
  /** A baseline is about a machine, so the coordinator's does not serve here. They are kept by contract and start tree. */
  readonly baselines = new Map<string, Baseline>();
  #ready?: { parts: Promise<Ready>; signal: AbortSignal };

  private constructor(folder: string, store: Store, remote: string) {
    this.folder = folder;
    this.store = store;
    this.courier = new Courier(store, remote);
  }

  static async open(folder: string, remote: string): Promise<Replica> {
    await removePath(folder);
    return new Replica(folder, await Store.create(storeFolder(folder)), remote);
  }

  /** The coordinator's state as it must be here, and what steps act on. */
  async settle(brief: Brief, signal: AbortSignal): Promise<Omit<Ready, "ignoreRules"> & { state: RunState }> {
    const given = brief.state;
    const { ignoreRules, ...ready } = await this.#readyFor(brief, signal);
    const here = (task: TaskState): TaskState =>
      task.seal ? { ...task, seal: { ...task.seal, start: { ...task.seal.start, ignoreRules } } } : task;
    return { ...ready, state: { ...given, project: ready.worktree.project, tasks: given.tasks.map(here) } };
  }

  /** Throws a `UsageError` for an agent that cannot run on this machine. Agents that have passed are not tried again. */
  async checkAgents(roster: Roster, project: Project): Promise<void> {
    if (this.#checked === roster.names) return;
    await roster.check(project);
    this.#checked = roster.names;
  }

  /** The first step prepares for all. If that fails it is tried again, and at once if that step alone was cancelled. */
  async #readyFor(brief: Brief, signal: AbortSignal): Promise<Ready> {
    this.#ready ??= { parts: this.#prepare(brief, signal), signal };
    const ready = this.#ready;
    try {
      return await ready.parts;
    } catch (error) {
      if (this.#ready === ready) this.#ready = undefined;
      if (ready.signal.aborted && !signal.aborted) return this.#readyFor(brief, signal);
      throw error;
    }
  }

  async #prepare({ state, ignored }: Brief, signal: AbortSignal): Promise<Ready> {
    const { contract, seal } = required(mainOf(state));
    const { tree } = required(seal).start;
    const project: Project = {
      ...state.project,
      root: path.join(this.folder, "project", path.basename(state.project.root)),
    };
    await removePath(project.root);
    await makeStandIn(this.store, tree, project);
    for (const folder of [project.folder, ...ignored.emptyFolders])
      fs.mkdirSync(path.join(project.root, folder), { recursive: true });
    const { sandbox } = state.settings;
    await requireSandbox(sandbox, project);
    const policy = sandbox && new SandboxPolicy(sandbox, { project, state: this.folder, folder: this.folder });
    const sandboxFor = () => policy?.forCommand({ step: "setup", root: project.root });
    const setup = await install(
      await readBar(contract, project, this.store, tree),
      { ...project, env: process.env as Environment, sandboxFor },
      () => ({
        signal,
        timeoutMs: state.settings.verifyTimeoutMs,
        logPath: path.join(this.folder, "setup.log"),
      }),
    );
    // An inferred setup is only a guess, here as on the coordinator.
    if (setup?.fault && contract.setup !== undefined) throw unfit({ ...setup, fault: setup.fault });
    const worktree = new Worktree(project, this.store);
    const { ignoreRules } = await worktree.captureStart(ignored);
    // The queue decides how many steps run here at once.
    const roomy = {
      ...state,
      project,
      settings: { ...state.settings, mode: "batch" as const, concurrency: Number.MAX_SAFE_INTEGER },
    };
    const checkouts = new Places(worktree, { projectFolder: this.folder, folder: this.folder }, () => roomy);
    return { worktree, ignoreRules, checkouts, shared: new Shared() };
  }
}
