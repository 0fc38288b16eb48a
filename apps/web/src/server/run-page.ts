import path from "node:path";
import { contractOutline, type Outline, planOutline, type TaskStatus } from "@twokey/core/internal";
import type { RunResult } from "@twokey/runs";
import {
  type AgentSession,
  caveatsToShow,
  doneMessage,
  hasWaiver,
  type Question,
  type RunReading,
  type TurnChange,
  type Verdict,
} from "@twokey/runs/internal";
import type * as z from "zod";
import { type Asking, askingAtStop, askingOf } from "./asking.ts";
import { type RunRow, rowOf } from "./dashboard.ts";
import type { Host } from "./host.ts";
import { clip } from "./reply.ts";
import { type Deed, LIMITS } from "./requests.ts";

const MOST_SPANS = 4000;
const MOST_NOTES = 200;
const MOST_VERDICTS = 60;
const MOST_EVENTS = 400;
const MOST_RUNGS = 100;

export type TaskRow = RunReading["tasks"][number] & {
  status: TaskStatus;
  iterations: number;
  remarks: string[];
  redone: string[];
};

export type Gate = Pick<Verdict, "task" | "gate" | "by" | "status" | "findings" | "trouble">;

export interface RunPage
  extends Omit<RunRow, "spend">,
    Pick<RunResult, "spend" | "review" | "flags" | "criteria" | "notes" | "contractHash">,
    Pick<RunResult, "summary" | "evidence" | "amendments" | "delivery" | "isDelivering">,
    Pick<RunReading, "events" | "updatedAt" | "spans" | "operatorNotes"> {
  graph: TaskRow[];
  /** The task that stopped the run, or else the main one. */
  focus: string;
  /** Why it has ended, as a sentence. */
  verdict: string;
  /** What was red when it stopped. */
  red?: Verdict["rungs"][number];
  /** What each gate said of the latest tree of each task. */
  gates: Gate[];
  turns: Omit<TurnChange, "from" | "to">[];
  /** What can be done with its work now. */
  deeds: z.infer<typeof Deed>["deed"][];
  isWaived: boolean;
  /** Spans that are too old to be sent. */
  omittedSpans: number;
  /** The latest ladder, or null before the first. */
  ladder: "pass" | "fail" | "error" | null;
  /** Differs whenever a diff may. */
  changeId: string;

  caveats: string[];
  branch: string | null;
  agent: string | null;
  budget: { tokens?: number; usd?: number };
  outlines: Outline[];
  asking?: Asking;
  /** `limits` is absent if it cannot be resumed, and otherwise holds those that a resume has to raise. */
  next: ReturnType<Host["nextStep"]> & { limits?: Record<string, string> };
}

export function runPageOf(reading: RunReading, question: Question | undefined, host: Host): RunPage {
  const { result, events, updatedAt, spans } = reading;
  const { spend, review, flags, criteria, contract, contractHash, plan, settings } = result;
  const { summary, evidence, amendments, delivery, isDelivering } = result;
  const focus = result.reason?.task ?? "main";
  const next = host.nextStep(result);
  return {
    ...rowOf(result),
    ...{ spend, review, flags, criteria, contractHash, events, updatedAt },
    goal: result.goal && clip(result.goal, 20_000),
    reason: result.reason && clip(result.reason.message, 4000),
    stage: reading.tasks.find(({ id }) => id === "main")?.stage,
    graph: graphOf(reading),
    spans: spans.slice(-MOST_SPANS),
    omittedSpans: Math.max(0, spans.length - MOST_SPANS),
    ladder: ladderOf(reading),
    ...{ summary, evidence, amendments, delivery, isDelivering },
    focus,
    verdict: result.reason ? clip(result.reason.message, 4000) : doneMessage(result),
    red: result.reason
      ? latestOf(reading, focus)
          .at(0)
          ?.rungs.find(({ status }) => status !== "pass")
      : undefined,
    gates: gatesOf(reading),
    turns: reading.turns.slice(-MOST_SPANS).map(({ task, iteration, winner }) => ({ task, iteration, winner })),
    deeds: deedsOf(result),
    isWaived: hasWaiver(result),
    ...(result.worktree && { project: path.basename(result.worktree.origin) }),
    notes: result.notes.slice(-MOST_NOTES),
    operatorNotes: reading.operatorNotes.slice(-MOST_NOTES),
    changeId: `${result.snapshots?.latest}:${result.iterations}`,
    caveats: caveatsToShow(result),
    branch: result.worktree?.branch ?? delivery?.branch ?? null,
    agent: settings && [settings.worker.harness, settings.worker.model].filter(Boolean).join(" · "),
    budget: { tokens: settings?.budgetTokens, usd: settings?.budgetUsd },
    outlines: [
      ...(contract && contractHash ? [contractOutline(contract, contractHash, { heldOut: "command" })] : []),
      ...(plan ? [planOutline(plan.plan, plan.planHash)] : []),
    ],
    asking: question ? askingOf(question, settings) : askingAtStop(reading),
    next: { ...next, limits: limitsIn(next.command) },
  };
}

/** A task's latest verdicts, newest first. Of a very long ladder, the end is kept: that is where it stopped. */
export function verdictsOf({ verdicts }: RunReading, id: string) {
  const own = verdicts.filter(({ task }) => task === id);
  const latest = own.slice(-MOST_VERDICTS).map((verdict, index, shown) => ({
    ...verdict,
    number: own.length - shown.length + index,
    rungs: verdict.rungs.slice(-MOST_RUNGS),
    omittedRungs: Math.max(0, verdict.rungs.length - MOST_RUNGS),
  }));
  return { omitted: own.length - latest.length, verdicts: latest.reverse() };
}
export type Verdicts = ReturnType<typeof verdictsOf>;

/** A call with the latest of what the agent said and did. */
export function sessionPageOf(session: AgentSession) {
  const events = session.events.filter(({ type }) => type !== "usage" && type !== "model");
  return { ...session, events: events.slice(-MOST_EVENTS), omitted: Math.max(0, events.length - MOST_EVENTS) };
}
export type SessionPage = ReturnType<typeof sessionPageOf>;

function ladderOf({ verdicts, result }: RunReading): RunPage["ladder"] {
  const ladders = verdicts.filter(({ task, kind }) => task === "main" && kind === "ladder");
  return ladders.findLast(({ candidate }) => candidate === undefined || candidate === result.winner)?.status ?? null;
}

/** A task's latest ladder or script, and the reviews of that tree. Of a round, it is the winner's. */
function latestOf({ verdicts, turns }: RunReading, id: string): Verdict[] {
  const hasLost = ({ iteration, candidate }: Verdict) =>
    turns.some(
      (turn) =>
        turn.task === id &&
        turn.iteration === iteration &&
        candidate !== undefined &&
        turn.winner &&
        turn.winner.candidate !== candidate,
    );
  const own = verdicts.filter((verdict) => verdict.task === id && !hasLost(verdict));
  return own.slice(
    Math.max(
      0,
      own.findLastIndex(({ kind }) => kind !== "review"),
    ),
  );
}

function gatesOf(reading: RunReading): Gate[] {
  const reviewed = new Set(reading.verdicts.flatMap(({ task, kind }) => (kind === "review" ? task : [])));
  return (
    [...reviewed]
      .slice(-MOST_NOTES)
      .flatMap((id) => latestOf(reading, id).filter(({ kind }) => kind === "review"))
      // A call that gave no verdict was made again, so only the last of them counts.
      .filter((one, place, all) => one.status !== "error" || all[place + 1]?.gate !== one.gate)
      .map(({ task, gate, by, status, findings, trouble }) => ({ task, gate, by, status, findings, trouble }))
  );
}

function deedsOf(result: RunResult): RunPage["deeds"] {
  const { status, changes, isApplied, isUndone, isCommitted, isDelivering, delivery, worktree } = result;
  if (status === "RUNNING" || isDelivering || changes.length === 0) return [];
  if (isUndone) return ["redo"];
  const mayDeliver = status === "DONE" && (!isCommitted || Boolean(delivery?.commit ?? worktree?.commit));
  const may = {
    commit: mayDeliver && !isCommitted,
    pr: mayDeliver && !delivery?.pullRequest,
    apply: !isApplied,
    undo: isApplied && !worktree,
  };
  return (["apply", "commit", "pr", "undo"] as const).filter((deed) => may[deed]);
}

function graphOf({ tasks, result }: RunReading): TaskRow[] {
  const statuses = new Map(result.tasks.map(({ id, status }) => [id, status]));
  const reports = new Map(result.plan?.tasks.map((task) => [task.id, task]));
  return tasks.map((task) => {
    const { iterations = result.iterations, reason, setbacks = [] } = reports.get(task.id) ?? {};
    const redone = setbacks.map(({ message }) => clip(message, 1000));
    const remarks = [...redone.map((why) => `Done again: ${why}`), ...(reason ? [clip(reason.message, 1000)] : [])];
    return {
      ...task,
      goal: clip(task.goal, 300),
      status: statuses.get(task.id) ?? "PENDING",
      iterations,
      remarks,
      redone,
    };
  });
}

/** The terminal's next step is the one place that knows which limits are used up. */
function limitsIn(command = ""): Record<string, string> | undefined {
  const words = command.split(" ");
  if (words[2] !== "--resume") return undefined;
  const given = LIMITS.filter((name) => words.includes(`--${name}`));
  return Object.fromEntries(given.map((name) => [name, words[words.indexOf(`--${name}`) + 1] ?? ""]));
}
