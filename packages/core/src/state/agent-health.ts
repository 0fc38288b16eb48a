import type { Role } from "../schema/agent.ts";
import { chainOf, type Settings } from "../schema/settings.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import type { AgentHealth, RunState } from "./state.ts";

/** Which agent to call, by its place in the role's chain, and the earliest time to do so. */
export interface Choice {
  agent: number;
  notBefore: number;
}

export const HEALTHY: AgentHealth = { failures: [] };

const MINUTE = 60_000;
const FIRST_PAUSE_MS = 5_000;
const LONGEST_PAUSE_MS = 15 * MINUTE;
/** A limit is long if it is said to last longer than this, or has been met this often in a row. */
const LONG_LIMIT = { ms: 5 * MINUTE, times: 3 };

/** The pauses between these add up to a little over an hour. */
const MOST_OUTAGE_CALLS = 12;

/** The first agent that works and is under no long limit; failing that, the one whose limit lifts first. */
export function chooseAgent(run: RunState, role: Role, seat = 0): Choice {
  const panel = panelOf(run, role);
  if (panel) {
    const agent = seat % panel.length;
    return { agent, notBefore: nextCallAt(run.health[role]?.[agent] ?? HEALTHY) };
  }
  const working = workingAgents(run, role);
  const [first = { agent: chainOf(run.settings, role).length - 1, health: HEALTHY }] = working.toSorted(
    (a, b) => nextCallAt(a.health) - nextCallAt(b.health),
  );
  const { agent, health } = working.find((one) => !isResting(one.health, run.updatedAt)) ?? first;
  return { agent, notBefore: nextCallAt(health) };
}

/** Whether these failed calls are enough to give up on a role: every agent in its chain has had its chances. */
export function isRoleBroken(run: RunState, role: Role, failures: AgentHealth["failures"]): boolean {
  return hasStruckOut(role, failures) && (panelOf(run, role) !== undefined || workingAgents(run, role).length === 0);
}

export function afterFailure(
  { failures, limit }: AgentHealth,
  call: { status: string; resetsAt?: number; detail?: string; isOutage?: true },
  at: number,
): AgentHealth {
  if (call.status !== "limited") return { failures: [...failures, { status: call.status }] };
  const outage = call.isOutage && call.detail;
  const earlier = limit && (limit.outage === undefined) === (outage === undefined) ? limit.times : 0;
  return { failures, limit: { times: earlier + 1, at, resetsAt: call.resetsAt, outage } };
}

/** The reason to stop waiting, once every agent that is left for some role has been down for too long. */
export function lastingOutage(run: RunState): StopReason | undefined {
  const isLasting = ({ limit }: AgentHealth) => limit?.outage !== undefined && limit.times >= MOST_OUTAGE_CALLS;
  for (const [role, healths] of Object.entries(run.health) as [Role, readonly AgentHealth[]][]) {
    const { times, outage: detail } = healths.find(isLasting)?.limit ?? {};
    if (!times || detail === undefined) continue;
    if (panelOf(run, role) || workingAgents(run, role).every(({ health }) => isLasting(health)))
      return { code: "outage", role, times, detail };
  }
  return undefined;
}

function panelOf({ settings }: RunState, role: Role): Settings["panel"] {
  return role === "approver" ? settings.panel : undefined;
}

function workingAgents(run: RunState, role: Role): { agent: number; health: AgentHealth }[] {
  return chainOf(run.settings, role)
    .map((_, agent) => ({ agent, health: run.health[role]?.[agent] ?? HEALTHY }))
    .filter(({ health }) => !hasStruckOut(role, health.failures));
}

/** When twokey cancels a call, the run stops next. So a cancelled call counts only once the run has gone on. */
function hasStruckOut(role: Role, failures: AgentHealth["failures"]): boolean {
  const strikes = failures.length - (failures.at(-1)?.status === "cancelled" ? 1 : 0);
  return strikes >= (["worker", "author", "reference", "planner"].includes(role) ? 2 : 3);
}

/** The pause doubles with each limit in a row. */
function nextCallAt({ limit }: AgentHealth): number {
  if (!limit) return 0;
  return Math.max(limit.resetsAt ?? 0, limit.at + Math.min(FIRST_PAUSE_MS * 2 ** (limit.times - 1), LONGEST_PAUSE_MS));
}

/** An agent under a long limit gives way for some minutes at least, as each change of agent costs a session. */
function isResting(health: AgentHealth, now: number): boolean {
  const { limit } = health;
  if (!limit) return false;
  const [liftsAt, soonest] = [nextCallAt(health), limit.at + LONG_LIMIT.ms];
  return (limit.times >= LONG_LIMIT.times || liftsAt > soonest) && now < Math.max(liftsAt, soonest);
}
