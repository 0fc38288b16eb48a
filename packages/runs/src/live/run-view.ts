import fs from "node:fs";
import path from "node:path";
import { type RunState, type StopReason, type TaskId, UsageError } from "@twokey/core";
import { MAIN_TASK, type Span, stageOf, type TaskStage, Timeline } from "@twokey/core/internal";
import { findRun, isLive as hasDriver, type RunLocation, type RunQuery, stateFolder } from "@twokey/workspace/internal";
import { LogDamage } from "../log/line.ts";
import { type FoldedLog, foldText } from "../log/read-log.ts";
import { describeRun, type RunResult } from "../result/result.ts";
import { type AgentSession, type RunSessions, type SessionSummary, sessionsOf } from "../sessions/sessions.ts";
import { excerptOf, type LogExcerpt, sessionIn } from "./output.ts";
import { type PatchPage, patchPage } from "./patches.ts";
import { type Verdict, verdictOf } from "./verdicts.ts";

/** A run's result so far, and how it got there. */
export interface RunReading {
  result: RunResult;
  /** How many events its log holds, and when the last was logged. */
  events: number;
  updatedAt: number;
  tasks: { id: TaskId; goal: string; dependsOn: readonly TaskId[]; stage?: TaskStage; machine?: string }[];
  spans: readonly Span[];
  verdicts: readonly Verdict[];
  operatorNotes: readonly string[];
}

interface History {
  log?: FoldedLog;
  timeline: Timeline;
  verdicts: Verdict[];
  damage?: StopReason;
}

/** Read-only views of one run, for a reader that looks again and again. Of a live log, only what is new is folded. */
export class RunView {
  readonly #location: RunLocation;
  readonly #home: string;
  readonly #output: string;
  #history?: History;
  #latest?: { version: string; reading: Promise<RunReading> };

  constructor({ id, cwd }: RunQuery, { home }: { home?: string } = {}) {
    this.#home = stateFolder(home);
    this.#location = findRun(this.#home, cwd, id);
    this.#output = path.join(this.#location.folder, "output");
  }

  read(): Promise<RunReading> {
    const { logPath, folder } = this.#location;
    const isLive = hasDriver({ folder });
    const { size, mtimeMs } = fs.statSync(logPath);
    const version = [size, mtimeMs, isLive, fs.statSync(folder).mtimeMs].join();
    if (this.#latest?.version !== version) this.#latest = { version, reading: this.#describe(isLive) };
    return this.#latest.reading;
  }

  /** The run's whole change, or one task's own. */
  async patches(task: TaskId, page: number): Promise<PatchPage> {
    const { snapshots, plan } = (await this.read()).result;
    const trees = task === MAIN_TASK ? snapshots : plan?.tasks.find(({ id }) => id === task)?.snapshots;
    return patchPage(snapshots && trees ? { gitDir: snapshots.gitDir, ...trees } : undefined, page);
  }

  /** A task's calls to agents, oldest first. */
  calls(task: TaskId): SessionSummary[] {
    return this.#sessions().calls.filter((call) => call.task === task);
  }

  session(call: string): AgentSession {
    return sessionIn(this.#output, this.#sessions(), call);
  }

  /** The full output of a rung, and of nothing else. */
  async output(log: string): Promise<LogExcerpt> {
    const { verdicts } = await this.read();
    if (!verdicts.some(({ rungs }) => rungs.some((rung) => rung.log === log)))
      throw new UsageError(`no rung of this run has a log named ${log}`);
    return excerptOf(this.#output, log);
  }

  #sessions(): RunSessions {
    return sessionsOf({ id: this.#location.runId, cwd: this.#location.folder }, { home: this.#home });
  }

  async #describe(isLocked: boolean): Promise<RunReading> {
    const { log, timeline, verdicts, damage } = this.#fold(isLocked);
    const state = log?.state;
    const tasksOf = (run: RunState) =>
      run.tasks.map((task) => ({
        id: task.id,
        goal: task.contract.goal,
        dependsOn: task.dependsOn,
        stage: stageOf(run, task),
        machine: task.machine,
      }));
    return {
      events: log?.end.lines ?? 0,
      updatedAt: state?.updatedAt ?? this.#location.createdAt,
      tasks: state ? tasksOf(state) : [],
      spans: timeline.spans.map((span) => ({ ...span })),
      verdicts: [...verdicts],
      operatorNotes: state?.notes ?? [],
      result: await describeRun(this.#location, state, {
        isLive: isLocked && state?.status === "running",
        unlogged: damage,
      }),
    };
  }

  #fold(isLive: boolean): History {
    const { logPath } = this.#location;
    const history: History = (isLive && this.#history) || { timeline: new Timeline(), verdicts: [] };
    this.#history = undefined;
    try {
      const text = fs.readFileSync(logPath).toString("utf8", history.log?.end.bytes);
      history.log = foldText(text, logPath, history.log, (event, before, after) => {
        history.timeline.add(event, before, after);
        const verdict = verdictOf(event, after, this.#output);
        if (verdict) history.verdicts.push(verdict);
      });
    } catch (error) {
      if (!(error instanceof LogDamage)) throw error;
      const damage = { code: "log-damaged", line: error.line, detail: error.message } as const;
      return { timeline: new Timeline(), verdicts: [], damage };
    }
    this.#history = history;
    return history;
  }
}
