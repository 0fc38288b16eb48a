import fs from "node:fs";
import path from "node:path";
import type { Allowance, ObjectId, Output, Scope, Start } from "@twokey/core";
import {
  type CleanRoom,
  type Environment,
  Secrets,
  type TreeChange,
  type Worktree,
  withoutSecrets,
} from "@twokey/workspace";
import type { Bar } from "./bar.ts";
import { type CommandPlace, type Confine, stepOf } from "./confine.ts";
import { type Execution, type ExecutionLimits, execute, type RungName, type Venue } from "./rungs/command.ts";
import type { CustomRung } from "./rungs/custom.ts";
import { JUnitFiles } from "./rungs/junit-files.ts";
import { dependencyKey, inferSetup } from "./setup/install.ts";
import { namingEnv, withoutResultCaches } from "./setup/runner-env.ts";

/** What the ladder needs from its caller. */
export interface Bench {
  bar: Bar;
  worktree: Worktree;
  start: Start;
  /** Absent when the contract says to verify in place. */
  room?: CleanRoom;
  /** The room is handed down from a run whose worker has been in the user's folder, so nothing is taken from there. */
  isInherited?: boolean;
  /** A worker is in the user's folder, so an artifact may be there alone, and logs may name its paths. */
  inFolder?: boolean;
  /** Masked in all output. A change that adds one, or any other secret, is red. */
  secrets?: Secrets;
  /** What the worker's own change is from, if not the start tree. It has the user's later edits, or other tasks' work. */
  ownBase?: ObjectId;
  /** For one of several rooms that a plan's tasks share: the run's own bar, for whose tree dependencies were installed. */
  origin?: Bar;
  /** What the diff from `base` is held to. */
  scope?: Scope & { base: ObjectId };
  /** What the snapshot must hold, or must not. */
  outputs?: readonly Output[];
  /** Added to the environment of every command. */
  env?: Environment;
  /** What the contract's custom checks name. */
  rungs?: Readonly<Record<string, CustomRung>>;
  /** The tree also holds other tasks' work, which has been past a tripwire of its own. */
  isMerged?: boolean;
  /** The leave that has been given so far. */
  allowances?: readonly Allowance[];
  /** The tests that are already known to flake. */
  flaky?: readonly string[];
  /** The same tree has just been run, so no result may come from a cache. */
  isRepeat?: boolean;
  /** Absent, commands run with the user's rights. */
  confine?: Confine;
  /** The folder for the full output of this step's commands. */
  logFolder: string;
  timeoutMs: number;
  signal: AbortSignal;
  /** Called as each command starts. */
  onRung?(rung: RungName): void;
}

/** Runs the contract's commands in one venue, and gathers the reports that they leave there. */
export class Session {
  readonly venue: Venue;
  readonly #bench: Bench;
  readonly #junit: JUnitFiles;
  readonly #pytestReport: string;

  private constructor(bench: Bench, venue: Venue, pytestReport: string) {
    this.venue = venue;
    this.#bench = bench;
    this.#junit = new JUnitFiles(venue.root);
    this.#pytestReport = pytestReport;
  }

  /** `writable` are the folders outside the room that `pinnedEnv` sends tools to. */
  static inRoom(
    bench: Bench,
    room: CleanRoom,
    pinnedEnv: Environment,
    writable: readonly string[] = [],
  ): Promise<Session> {
    return Session.#open(
      bench,
      {
        root: room.root,
        folder: bench.bar.project.folder,
        env: { ...room.environment(checkEnv(bench.bar)), ...pinnedEnv },
        toVenue: (text) => room.relocation.text(text),
        toProject: (text) => room.relocation.back(text),
        // A worker that followed a path in a log must not arrive in the user's folder.
        toLog: bench.inFolder ? undefined : (text) => room.relocation.back(text, "."),
        newPaths: () => room.newPaths(),
      },
      () => ({ room: room.parts, writable }),
    );
  }

  /** `tree` is what the user's folder holds. */
  static async inPlace(bench: Bench, tree: ObjectId, pinnedEnv: Environment = {}): Promise<Session> {
    const session = await Session.#open(bench, {
      ...bench.bar.project,
      env: { ...checkEnv(bench.bar), ...pinnedEnv },
      toVenue: (text) => text,
      toProject: (text) => text,
      newPaths: () => bench.worktree.leftOut(tree),
    });
    // Reports that are already there belong to no check of ours.
    session.#junit.collect(await session.venue.newPaths());
    return session;
  }

  static async #open(
    bench: Bench,
    venue: Venue,
    around = (): Pick<CommandPlace, "room" | "writable"> => ({}),
  ): Promise<Session> {
    fs.mkdirSync(bench.logFolder, { recursive: true });
    // One path for the whole run, because pytest prints it.
    const reports = path.join(bench.logFolder, "..", bench.confine ? "reports" : "");
    const pytestReport = path.join(reports, "pytest.xml");
    const sandboxFor: Venue["sandboxFor"] = (kind) => {
      if (!bench.confine) return undefined;
      const { room, writable = [] } = around();
      for (const folder of [reports, ...writable]) fs.mkdirSync(folder, { recursive: true });
      return bench.confine({ step: stepOf(kind), root: venue.root, room, writable: [reports, ...writable] });
    };
    const named = { ...venue.env, ...(await namingEnv(bench.bar, venue.env, pytestReport)), ...bench.env };
    const env = bench.isRepeat ? withoutResultCaches(named) : named;
    const { mask } = bench.secrets ?? Secrets.ofEnv(bench.bar.contract.env);
    const shell = bench.bar.contract.job && "bash";
    return new Session(bench, { ...venue, env, sandboxFor, shell, mask }, pytestReport);
  }

  /** With `findReports`, JUnit files are looked for afterwards, which costs a walk over the venue. */
  async run(
    name: RungName,
    { findReports, onLine }: { findReports?: boolean } & Pick<ExecutionLimits, "onLine"> = {},
  ): Promise<Execution> {
    const { logFolder, timeoutMs, signal, onRung } = this.#bench;
    onRung?.(name);
    fs.rmSync(this.#pytestReport, { force: true, recursive: true });
    const logPath = path.join(logFolder, `${fs.readdirSync(logFolder).length + 1}-${name.kind}.log`);
    const execution = await execute(name, this.venue, { timeoutMs, signal, logPath, onLine });
    if (!findReports) return execution;
    const files = this.#junit.collect([this.#pytestReport, ...(await this.venue.newPaths())]);
    return { ...execution, reports: [...execution.reports, ...files] };
  }
}

/** A name for the dependencies that `tree` asks for; empty for those that the user had installed. */
export async function dependenciesOf(
  { bar, origin }: Pick<Bench, "bar" | "origin">,
  tree: ObjectId,
  changes: readonly TreeChange[],
): Promise<string> {
  const { setup } = bar.contract;
  if (!origin) return dependencyKey(bar.files, changes, setup);
  const { files } = origin;
  const key = await dependencyKey(
    files,
    files.tree === bar.files.tree ? changes : await files.store.changes(files.tree, tree),
    setup,
  );
  return setup === origin.contract.setup ? key : `${key} ${setup}`;
}

export function withValues(env: Environment, change: (value: string) => string): Environment {
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, change(value)]));
}

export function checkEnv({ contract }: Bar): Environment {
  return { ...withoutSecrets(process.env, contract.env).env, ...contract.vars };
}

/** The install command for the tree that the room holds, which is the start tree with `changes`. */
export function inferSetupIn(
  room: Pick<CleanRoom, "root">,
  { files, project, trace }: Bar,
  changes: readonly TreeChange[],
  options: { onlyMissing: boolean },
): Promise<string | undefined> {
  const changed = new Map(changes.map(({ path: file, after }) => [file, after]));
  const entryOf = (file: string) => (changed.has(file) ? changed.get(file) : files.entries.get(file));
  const view = {
    has: (file: string) => entryOf(file) !== undefined,
    read: (file: string) => files.textOf(entryOf(file)),
    isInstalled: (entry: string) => fs.existsSync(path.join(room.root, entry)),
  };
  return inferSetup(view, { folder: project.folder, places: trace.places }, options);
}
