import fs from "node:fs";
import path from "node:path";
import { type RunState, type StopReason, type TaskId, UsageError } from "@twokey/core";
import { type Change, type Span, stageOf, type TaskStage, Timeline } from "@twokey/core/internal";
import { type Store, withDraftStore } from "@twokey/workspace";
import {
  findRun,
  isLive as hasDriver,
  type RunLocation,
  type RunQuery,
  stateFolder,
  storeFolder,
} from "@twokey/workspace/internal";
import { type ChangeQuery, type TurnChange, Turns } from "../change/turns.ts";
import { LogDamage } from "../log/line.ts";
import { type FoldedLog, foldText } from "../log/read-log.ts";
import { describeRun, type RunResult } from "../result/result.ts";
import { type AgentSession, type RunSessions, type SessionSummary, sessionsOf } from "../sessions/sessions.ts";
import { excerptOf, type LogExcerpt, sessionIn } from "./output.ts";
import { fileIn, type PatchPage, patchPage } from "./patches.ts";
import { applyLeave, type Verdict, verdictOf } from "./verdicts.ts";

/** A run's result so far, and how it got there. */
export interface RunReading {
  result: RunResult;
  /** How many events its log holds, and when the last was logged. */
  events: number;
  updatedAt: number;
  tasks: { id: TaskId; goal: string; dependsOn: readonly TaskId[]; stage?: TaskStage; machine?: string }[];
  spans: readonly Span[];
  verdicts: readonly Verdict[];
  turns: readonly TurnChange[];
  operatorNotes: readonly string[];
}

interface History {
  log?: FoldedLog;
  timeline: Timeline;
  verdicts: Verdict[];
  turns: Turns;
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
    // The result says whether the user has committed the change.
    const reflog = path.join(this.#history?.log?.state.project.root ?? folder, ".git/logs/HEAD");
    const committedAt = fs.existsSync(reflog) && fs.statSync(reflog).mtimeMs;
    const version = [size, mtimeMs, isLive, fs.statSync(folder).mtimeMs, committedAt].join();
    if (this.#latest?.version !== version) this.#latest = { version, reading: this.#describe(isLive) };
    return this.#latest.reading;
  }

  /** The run's whole change, or that of one task or iteration. */
  patches(part: ChangeQuery, page: number): Promise<PatchPage> {
    return this.#withChange(part, (store, change) => patchPage(store, change, page));
  }

  file(part: ChangeQuery, name: string): Promise<{ content: string }> {
    return this.#withChange(part, (store, change) => fileIn(store, change, name));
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

  async #withChange<Result>(
    part: ChangeQuery,
    use: (store: Store, change?: Change) => Promise<Result>,
  ): Promise<Result> {
    await this.read();
    const { log, turns } = this.#history ?? {};
    return withDraftStore(storeFolder(this.#location.projectFolder), async (store) =>
      use(store, log && (await turns?.changeOf(store, log.state, part))),
    );
  }

  #sessions(): RunSessions {
    return sessionsOf({ id: this.#location.runId, cwd: this.#location.folder }, { home: this.#home });
  }

  async #describe(isLocked: boolean): Promise<RunReading> {
    const { log, timeline, verdicts, turns, damage } = this.#fold(isLocked);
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
      turns: [...turns.all],
      operatorNotes: state?.notes ?? [],
      result: await describeRun(this.#location, state, {
        isLive: isLocked && state?.status === "running",
        isLocked,
        unlogged: damage,
      }),
    };
  }

  #fold(isLive: boolean): History {
    const { logPath } = this.#location;
    const history: History = (isLive && this.#history) || {
      timeline: new Timeline(),
      verdicts: [],
      turns: new Turns(),
    };
    this.#history = undefined;
    try {
      const text = fs.readFileSync(logPath).toString("utf8", history.log?.end.bytes);
      history.log = foldText(text, logPath, history.log, (event, before, after) => {
        history.timeline.add(event, before, after);
        history.turns.add(event, before, after);
        const verdict = verdictOf(event, after, this.#output);
        if (verdict) history.verdicts.push(verdict);
        applyLeave(history.verdicts, event, after, this.#output);
      });
    } catch (error) {
      if (!(error instanceof LogDamage)) throw error;
      const damage = { code: "log-damaged", line: error.line, detail: error.message } as const;
      return { timeline: new Timeline(), verdicts: [], turns: new Turns(), damage };
    }
    this.#history = history;
    return history;
  }
}
