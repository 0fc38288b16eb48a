import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { type CheckSetting, namingFor, uncachedEnv, withTestLists } from "@twokey/ecosystems/internal";
import { type CommandPlace, stepOf } from "@twokey/sandbox/internal";
import { type CleanRoom, withoutSecrets } from "@twokey/workspace";
import { type Environment, Secrets } from "@twokey/workspace/internal";
import type { Bar } from "../bar.ts";
import type { VerifyContext } from "./context.ts";
import { type Execution, type ExecutionLimits, execute, RUNS_TESTS, type RungName, type Venue } from "./execute.ts";
import { JUnitFiles } from "./junit-files.ts";
import { ReportFolder } from "./report-folder.ts";
import { emptySecrets } from "./withheld.ts";

/** Runs the contract's commands in one venue, and gathers the reports that they leave there. */
export class Session {
  readonly venue: Venue;
  readonly #context: VerifyContext;
  readonly #junit: JUnitFiles;
  readonly #reportFolder: ReportFolder;

  private constructor(context: VerifyContext, venue: Venue, reportFolder: ReportFolder) {
    this.venue = venue;
    this.#context = context;
    this.#junit = new JUnitFiles(venue.root);
    this.#reportFolder = reportFolder;
  }

  /** `writable` are the folders outside the room that `pinnedEnv` sends tools to. */
  static inRoom(
    context: VerifyContext,
    room: CleanRoom,
    pinnedEnv: Environment,
    writable: readonly string[] = [],
  ): Promise<Session> {
    return Session.#open(
      context,
      {
        root: room.root,
        folder: context.bar.project.folder,
        env: { ...room.environment(checkEnv(context.bar)), ...pinnedEnv },
        toVenue: (text) => room.relocation.text(text),
        toProject: (text) => room.relocation.back(text),
        // A worker that followed a path in a log must not arrive in the user's folder.
        toLog: context.inFolder ? undefined : (text) => room.relocation.back(text, "."),
        newPaths: () => room.newPaths(),
      },
      () => ({ room: room.parts, writable }),
    );
  }

  /** `tree` is what the user's folder holds. */
  static async inPlace(context: VerifyContext, tree: ObjectId, pinnedEnv: Environment = {}): Promise<Session> {
    const session = await Session.#open(context, {
      ...context.bar.project,
      env: { ...checkEnv(context.bar), ...pinnedEnv },
      toVenue: (text) => text,
      toProject: (text) => text,
      newPaths: () => context.worktree.leftOut(tree),
    });
    // Reports that are already there belong to no check of ours.
    session.#junit.collect(await session.venue.newPaths());
    return session;
  }

  static async #open(
    context: VerifyContext,
    venue: Venue,
    around = (): Pick<CommandPlace, "room" | "writable"> => ({}),
  ): Promise<Session> {
    fs.mkdirSync(context.logFolder, { recursive: true });
    const reports = new ReportFolder(context.logFolder, venue.root);
    const sandboxFor: Venue["sandboxFor"] = (kind) => {
      if (!context.confine) return undefined;
      const { room, writable = [] } = around();
      for (const folder of writable) fs.mkdirSync(folder, { recursive: true });
      return context.confine({ step: stepOf(kind), root: venue.root, room, writable: [reports.path, ...writable] });
    };
    const naming = await namingFor({ ...checkSetting(context.bar, venue.env), reportFolder: reports.path });
    reports.helpers = naming.helpers;
    const named = { ...(await emptySecrets(context.bar, venue.env)), ...venue.env, ...naming.env, ...context.env };
    const env = context.isRepeat ? { ...named, ...(await uncachedEnv(named)) } : named;
    const { mask } = context.secrets ?? Secrets.ofEnv(context.bar.contract.env);
    const shell = context.bar.contract.job && "bash";
    return new Session(context, { ...venue, env, sandboxFor, shell, mask }, reports);
  }

  /** With `findReports`, JUnit files are looked for afterwards, which costs a walk over the venue. */
  async run(
    name: RungName,
    { findReports, onLine, env }: { findReports?: boolean; env?: Environment } & Pick<ExecutionLimits, "onLine"> = {},
  ): Promise<Execution> {
    const { logFolder, timeoutMs, signal, onRung } = this.#context;
    onRung?.(name);
    const logPath = path.join(logFolder, `${fs.readdirSync(logFolder).length + 1}-${name.kind}.log`);
    this.#reportFolder.prepare();
    try {
      const execution = await execute(
        name,
        { ...this.venue, env: { ...this.venue.env, ...env } },
        { timeoutMs, signal, logPath, onLine },
      );
      if (!RUNS_TESTS.includes(name.kind)) return execution;
      const files = findReports ? this.#junit.collect([this.#reportFolder.path, ...(await this.venue.newPaths())]) : [];
      return { ...execution, reports: [...withTestLists(execution.reports, this.#reportFolder.lists()), ...files] };
    } finally {
      this.#reportFolder.clear();
    }
  }
}

export function checkEnv({ contract }: Bar): Environment {
  return { ...withoutSecrets(process.env, contract.env).env, ...contract.vars };
}

export function checkSetting({ files, trace }: Bar, env: Environment): CheckSetting {
  return {
    env,
    commands: trace.texts,
    runs: (...programs) => programs.some((name) => trace.programs.has(name)),
    programs: [...trace.launched],
    hasEnding: (ending) => files.hasEnding(ending),
    mentions: async (strings, globs) => (await files.store.grep(files.tree, strings, globs)).length > 0,
  };
}
