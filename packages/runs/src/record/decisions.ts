import type { AgentSpec, Role, Settings } from "@twokey/core";
import {
  chainOf,
  describeFinding,
  describeProposal,
  describeRetry,
  listOf,
  openProposals,
  openStage,
  unaskedOf,
} from "@twokey/core/internal";
import { type Entry, modeOf, type RunHistory, sayStop } from "./history.ts";
import { code, short } from "./markdown.ts";

interface Ruling {
  trigger: string;
  decision: string;
  authority: string;
  consequences?: string;
  /** A decision supersedes the one before it on the same topic. */
  topic?: string;
  supersedes?: string;
  /** Present when another agent took over a task's work. */
  escalates?: string;
}

export interface Decision extends Ruling {
  id: string;
  at: number;
  line: number;
}

const OPERATOR = "operator";
const POLICY = "twokey's policy";
const SEALERS = { user: OPERATOR, autonomous: "twokey, under `--autonomous`", plan: "the sealed plan" } as const;
const FROZEN = "It is frozen.";

/** In the order of the log. Each follows from the lines up to its own, so a longer log never renumbers one. */
export function decisionsOf(history: RunHistory): Decision[] {
  const { first, entries } = history;
  const places = new Map<string, number>();
  const rulings = [
    ...atStart(history).map((ruling) => ({ ...ruling, at: first.createdAt, line: 1 })),
    ...entries.flatMap((entry) =>
      [...fallbackIn(entry, places), ...rulingsIn(entry, history), ...answersIn(entry)].map((ruling) => ({
        ...ruling,
        at: entry.event.at,
        line: entry.line,
      })),
    ),
  ];
  const latest = new Map<string | undefined, string>();
  return rulings.map((ruling, index) => {
    const id = `D-${String(index + 1).padStart(3, "0")}`;
    const supersedes = ruling.supersedes ?? latest.get(ruling.topic);
    if (ruling.topic) latest.set(ruling.topic, id);
    return { ...ruling, id, supersedes };
  });
}

export function nameOf({ harness, model }: AgentSpec): string {
  return code(model ? `${harness}:${model}` : harness);
}

function atStart({ first }: RunHistory): Ruling[] {
  const { ancestry, settings } = first;
  const by = { trigger: "The run began", authority: OPERATOR };
  const mode = { ...by, decision: `Run in ${code(modeOf(settings, first))} mode.`, topic: "mode" };
  if (!ancestry) return [mode];
  const supersedes = `contract ${short(ancestry.contractHash)} of run ${code(ancestry.runId)}`;
  const consequences = "Its work is kept, and judged afresh.";
  return [mode, { ...by, decision: "Replace the contract of an earlier run.", consequences, supersedes }];
}

function rulingsIn({ event, settings, before, notes }: Entry, history: RunHistory): Ruling[] {
  const task = before ? code(before.id) : "";
  const byOperator = (trigger: string, decision: string, rest?: Partial<Ruling>) => [
    { trigger, decision, authority: OPERATOR, ...rest },
  ];
  const byPolicy = (trigger: string, decision: string, rest?: Partial<Ruling>) => [
    { trigger, decision, authority: POLICY, ...rest },
  ];
  const again = (id: string, trigger: string) =>
    byPolicy(trigger, `Do ${code(id)} again.`, { consequences: "That try is not merged.", topic: `again ${id}` });

  switch (event.type) {
    case "contract.sealed":
      if (event.by === "plan") return [];
      return byOperator("Seal", `Seal the contract of ${task} as ${short(event.contractHash)}.`, {
        authority: SEALERS[event.by],
        consequences: FROZEN,
      });
    case "plan.sealed":
      return byOperator("Seal", `Seal the plan as ${short(event.planHash)}.`, {
        authority: SEALERS[event.by],
        consequences: `Its tasks are frozen: ${listOf(event.tasks.map(({ id }) => code(id)))}.`,
      });
    case "draft.edited":
      return byOperator("Seal", `Edit the contract of ${task}.`, { topic: `draft ${event.task}` });
    case "draft.returned":
      return byOperator("Seal", `Send the contract of ${task} back: ${event.feedback}`);
    case "plan.edited":
      return byOperator("Seal", "Edit the plan.", { topic: "plan" });
    case "plan.returned":
      return byOperator("Seal", `Send the plan back: ${event.feedback}`);
    case "batch.revised":
      return byOperator("An edited spawn folder", `Revise the children of ${task}.`, { topic: `batch ${event.task}` });
    case "finding.waived":
      return byOperator(describeFinding(event.finding), `Waive it${event.reason ? `: ${event.reason}` : "."}`, {
        consequences: `It no longer blocks ${task}.`,
      });
    case "arbiter.answered": {
      if (event.ruling.status !== "answered" || !before) return [];
      const { asked, allowed } = event.ruling;
      return unaskedOf(before)
        .filter(({ id }) => asked.includes(id))
        .map(({ id, path, test }) => {
          const leave = allowed.find((allowance) => allowance.id === id);
          return {
            trigger: `${test === undefined ? "" : `${code(test)} in `}${code(path)} no longer holds as it was sealed`,
            decision: leave ? `Allow ${task} to ${leave.how} it, for "${leave.because}".` : "Do not allow that.",
            authority: "the arbiter",
          };
        });
    }
    case "amendments.approved":
      return openProposals(before?.attempt?.ladder).flatMap((proposal) =>
        byOperator(describeProposal(proposal), "Approve it.", { consequences: `It no longer blocks ${task}.` }),
      );
    case "round.finished":
      return byPolicy(`Best of ${before?.round?.candidates.length}`, `Keep candidate ${event.winner} of ${task}.`);
    case "round.dropped":
      return again(event.task, `The winner conflicts with the user's own edits in ${listOf(event.paths)}`);
    case "task.returned":
      return again(
        event.task,
        describeRetry(event.setback, (reason) => sayStop(reason, history)),
      );
    case "merge.synced":
      return event.returned.flatMap(({ task: id, paths }) =>
        again(id, `It conflicts with the user's own edits in ${listOf(paths)}`),
      );
    case "acceptance.returned":
      return notes.flatMap(({ number, gate = "", text, addressee }) =>
        byPolicy(`The gate ${code(gate)} found: ${text}`, `Send the finding to ${code(addressee)}, as N${number}.`, {
          consequences: "The gates run again on the new tree.",
        }),
      );
    case "task.reopened":
      return byPolicy("It has a note to act on", `Open ${task} again, under the same contract.`);
    case "task.failed":
      return byPolicy(sayStop(event.reason, history), `Set ${task} aside until a resume.`);
    case "run.stopped": {
      const isOperators = event.reason.code === "interrupted" || event.reason.code === "seal-rejected";
      return (isOperators ? byOperator : byPolicy)(sayStop(event.reason, history), "Stop the run.", { topic: "run" });
    }
    case "run.resumed": {
      const [from, to] = [settings, event.settings].map((one) => modeOf(one, history.first));
      const trigger = "`--resume`";
      return [
        ...byOperator(trigger, "Go on with the run.", {
          topic: "run",
          consequences: changes(settings, event.settings),
        }),
        ...(from === to
          ? []
          : byOperator(trigger, `Change the mode from \`${from}\` to \`${to}\`.`, { topic: "mode" })),
        ...(event.note === undefined || notes.length > 0
          ? []
          : byOperator("`--note`", `Tell the workers: ${event.note}`)),
      ];
    }
    default:
      return [];
  }
}

function answersIn({ event, notes }: Entry): Ruling[] {
  if (event.type !== "note.answered" && event.type !== "run.resumed") return [];
  return notes.map(({ number, kind, from, text, answer }) => ({
    trigger: `N${number}, a ${kind} from ${code(from)}: ${text}`,
    decision: `Answer: ${answer}`,
    authority: OPERATOR,
    consequences: "The note is closed.",
  }));
}

function changes(from: Settings, to: Settings): string | undefined {
  const limits = ["maxIterations", "candidates", "concurrency", "budgetTokens", "budgetUsd", "budgetTimeMs"] as const;
  const changed = [
    ...limits.flatMap((key) => (from[key] === to[key] ? [] : `${code(key)} is now ${to[key] ?? "unset"}.`)),
    ...(["worker", "reviewer"] as const).flatMap((role) =>
      nameOf(from[role]) === nameOf(to[role]) ? [] : `The ${role} is now ${nameOf(to[role])}.`,
    ),
  ];
  return changed.join(" ") || undefined;
}

/** `places` holds, for each role of each task, the place in its chain of the agent that was called last. */
function fallbackIn(entry: Entry, places: Map<string, number>): Ruling[] {
  const { event, settings, before } = entry;
  const role = roleIn(entry);
  // The seats of a panel do not stand in for each other.
  if (!role || !before || (role === "approver" && settings.panel)) return [];
  const topic = `${role} ${before.id}`;
  const [last, place] = [places.get(topic) ?? 0, ("agent" in event && event.agent) || 0];
  places.set(topic, place);
  const [from, to] = [last, place].map((index) => chainOf(settings, role)[index]);
  if (last === place || !from || !to) return [];
  const isOnward = place > last;
  return [
    {
      trigger: isOnward ? `${nameOf(from)} failed, or met a limit` : `${nameOf(to)} can be tried again`,
      decision: `${isOnward ? "Fall back" : "Go back"} to ${nameOf(to)} as the ${role} of ${code(before.id)}.`,
      authority: POLICY,
      topic,
      escalates: isOnward && role === "worker" ? before.id : undefined,
    },
  ];
}

function roleIn({ event, before }: Entry): Role | undefined {
  if (event.type === "review.finished") return before && openStage(before)?.stage.role;
  // A turn that was cut off by a crash is logged later, with no word of who took it.
  if (event.type === "turn.finished") return event.script || event.turn.status === "cancelled" ? undefined : "worker";
  if (event.type === "arbiter.answered") return "arbiter";
  return event.type === "draft.written" ? "author" : event.type === "plan.written" ? "planner" : undefined;
}
