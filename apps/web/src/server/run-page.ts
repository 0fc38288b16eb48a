import path from "node:path";
import type { Finding } from "@twokey/core";
import { contractOutline, type Outline, planOutline, type TaskStatus } from "@twokey/core/internal";
import type { RunResult } from "@twokey/runs";
import type { AgentSession, Question, RunReading } from "@twokey/runs/internal";
import { type Asking, askingOf } from "./asking.ts";
import { type RunRow, rowOf } from "./dashboard.ts";
import type { Host } from "./host.ts";
import { clip } from "./reply.ts";
import { LIMITS } from "./requests.ts";

const MOST_SPANS = 4000;
const MOST_NOTES = 200;
const MOST_VERDICTS = 60;
const MOST_EVENTS = 400;
const MOST_RUNGS = 100;

export type TaskRow = RunReading["tasks"][number] & { status: TaskStatus; iterations: number; remarks: string[] };

export interface RunPage
  extends Omit<RunRow, "spend">,
    Pick<RunResult, "spend" | "review" | "flags" | "criteria" | "notes" | "contractHash">,
    Pick<RunReading, "events" | "updatedAt" | "spans" | "operatorNotes"> {
  graph: TaskRow[];
  /** Spans that are too old to be sent. */
  omittedSpans: number;
  /** The latest ladder, or null before the first. */
  ladder: "pass" | "fail" | "error" | null;
  /** Differs whenever a diff may. */
  changeId: string;
  /** From the latest review of each task of a plan, which `owner` names. */
  taskFindings: Finding[];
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
    taskFindings: taskFindingsOf(reading),
    ...(result.worktree && { project: path.basename(result.worktree.origin) }),
    notes: result.notes.slice(-MOST_NOTES),
    operatorNotes: reading.operatorNotes.slice(-MOST_NOTES),
    changeId: `${result.snapshots?.latest}:${result.iterations}`,
    caveats: result.caveats.map(({ message }) => message),
    branch: result.worktree?.branch ?? null,
    agent: settings && [settings.worker.harness, settings.worker.model].filter(Boolean).join(" · "),
    budget: { tokens: settings?.budgetTokens, usd: settings?.budgetUsd },
    outlines: [
      ...(contract && contractHash ? [contractOutline(contract, contractHash, { heldOut: "command" })] : []),
      ...(plan ? [planOutline(plan.plan, plan.planHash)] : []),
    ],
    asking: question && askingOf(question, settings),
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

function taskFindingsOf({ verdicts, result }: RunReading): Finding[] {
  const latest = new Map<string, Finding[]>();
  for (const { task, kind, findings } of verdicts) {
    // The findings of the task that stopped the run are the run's own.
    if (task === "main" || task === result.reason?.task) continue;
    latest.set(task, [...(kind === "review" ? (latest.get(task) ?? []) : []), ...findings]);
  }
  return [...latest].flatMap(([owner, findings]) => findings.map((one) => ({ ...one, owner }))).slice(-MOST_NOTES);
}

function graphOf({ tasks, result }: RunReading): TaskRow[] {
  const statuses = new Map(result.tasks.map(({ id, status }) => [id, status]));
  const reports = new Map(result.plan?.tasks.map((task) => [task.id, task]));
  return tasks.map((task) => {
    const { iterations = result.iterations, reason, setbacks = [] } = reports.get(task.id) ?? {};
    const remarks = [...setbacks, ...(reason ? [reason] : [])].map(({ message }) => clip(message, 1000));
    return { ...task, goal: clip(task.goal, 300), status: statuses.get(task.id) ?? "PENDING", iterations, remarks };
  });
}

/** The terminal's next step is the one place that knows which limits are used up. */
function limitsIn(command = ""): Record<string, string> | undefined {
  const words = command.split(" ");
  if (words[2] !== "--resume") return undefined;
  const given = LIMITS.filter((name) => words.includes(`--${name}`));
  return Object.fromEntries(given.map((name) => [name, words[words.indexOf(`--${name}`) + 1] ?? ""]));
}
