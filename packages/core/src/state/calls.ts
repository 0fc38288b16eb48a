import type { Role } from "../schema/agent.ts";
import type { EventOf, TaskEvent } from "../schema/events.ts";
import { type AgentSpec, chainOf } from "../schema/settings.ts";
import { addCall } from "../schema/spend.ts";
import { afterFailure, HEALTHY } from "./agent-health.ts";
import { seenBy } from "./executor.ts";
import { openStage } from "./panel.ts";
import type { RunState, TaskState } from "./state.ts";

/** Books a call to an agent, if the event ends one: what it cost, and that agent's health. */
export function afterCall(run: RunState, event: TaskEvent, task: { before: TaskState; after: TaskState }): RunState {
  switch (event.type) {
    case "turn.finished":
      return event.script ? run : bookTurn(run, event, task);
    case "review.finished": {
      const role = openStage(task.before)?.stage.role ?? "approver";
      const seen = { ...run, settings: task.before.child ? run.settings : seenBy(run, task.before).settings };
      return { ...book(seen, event, role, event.review, event.review.status === "answered"), settings: run.settings };
    }
    case "draft.written":
      return book(
        run,
        event,
        "author",
        event.draft,
        event.draft.status === "drafted" || event.draft.status === "refused",
      );
    case "arbiter.answered":
      return book(run, event, "arbiter", event.ruling, event.ruling.status === "answered");
    case "draft.solved":
      return book(run, event, "reference", event.turn, event.objections !== undefined);
    default:
      return run;
  }
}

function bookTurn(
  run: RunState,
  event: EventOf<"turn.finished">,
  { before, after }: { before: TaskState; after: TaskState },
): RunState {
  const gotThrough = after.round
    ? event.turn.status === "completed" || event.turn.status === "blocked"
    : after.iterations > before.iterations;
  // The candidates that a winner cuts short have not failed.
  const call = after.round && event.turn.status === "cancelled" ? undefined : event.turn;
  const booked = book(seenBy(run, { ...after, phase: "working" }), event, "worker", call, gotThrough);
  if (!after.child) return booked;
  const task = { ...after, child: { ...after.child, health: booked.health.worker ?? [] } };
  return {
    ...run,
    spend: booked.spend,
    cast: booked.cast,
    tasks: run.tasks.map((one) => (one === after ? task : one)),
  };
}

/** `gotThrough` if the call gave something to use. Without `call`, the agent's health does not change. */
export function book(
  run: RunState,
  event: EventOf<
    "turn.finished" | "review.finished" | "draft.written" | "draft.solved" | "plan.written" | "arbiter.answered"
  >,
  role: Role,
  call: { status: string } | undefined,
  gotThrough: boolean,
): RunState {
  const { task, usage, agent = 0, at } = event;
  const chain = chainOf(run.settings, role);
  const healths = chain.map((_, place) => {
    const health = run.health[role]?.[place] ?? HEALTHY;
    if (place !== agent || !call) return health;
    return gotThrough ? HEALTHY : afterFailure(health, call, at);
  });
  const spec = gotThrough ? chain[agent] : undefined;
  const known = run.health[role];
  const isSame = known?.length === healths.length && known.every((one, place) => one === healths[place]);
  return {
    ...run,
    spend: addCall(run.spend, { task, role, usage }),
    health: isSame ? run.health : { ...run.health, [role]: healths },
    cast: spec ? castWith(run.cast, role, spec, event.model ?? spec.model) : run.cast,
  };
}

function castWith(cast: RunState["cast"], role: Role, spec: AgentSpec, model: string | undefined): RunState["cast"] {
  const players = cast[role] ?? [];
  const latest = players.at(-1);
  const agrees = (key: string) => key === "model" || latest?.[key as keyof AgentSpec] === spec[key as keyof AgentSpec];
  if (latest && latest.model === model && Object.keys(latest).every(agrees) && Object.keys(spec).every(agrees))
    return cast;
  const player = { ...spec, model };
  return { ...cast, [role]: [...players.filter((other) => JSON.stringify(other) !== JSON.stringify(player)), player] };
}

/** The spend with the calls that are under way, or were when twokey died, as far as they were metered. */
export function spendOf({ spend, tasks }: RunState): RunState["spend"] {
  return tasks.flatMap(({ id, openCalls }) => openCalls.map((call) => ({ ...call, task: id }))).reduce(addCall, spend);
}
