import type { Role } from "./agent.ts";
import type { EventOf } from "./events.ts";
import type { Review, Turn } from "./evidence.ts";
import { chainOf } from "./settings.ts";
import { addCall } from "./spend.ts";
import { afterFailure, IN_GOOD_STANDING } from "./standing.ts";
import type { RunState } from "./state.ts";

/** Books a finished call to an agent: what it cost, and how that agent stands. `gotThrough` if it gave something to use. */
export function afterCall(
  run: RunState,
  event: EventOf<"turn.finished" | "review.finished">,
  gotThrough: boolean,
): RunState {
  const [role, call]: [Role, Turn | Review] =
    event.type === "turn.finished" ? ["worker", event.turn] : ["approver", event.review];
  const { task, usage, agent = 0, at } = event;
  const chain = chainOf(run.settings, role);
  const standings = chain.map((_, place) => {
    const standing = run.standings[role]?.[place] ?? IN_GOOD_STANDING;
    if (place !== agent) return standing;
    return gotThrough ? IN_GOOD_STANDING : afterFailure(standing, call, at);
  });
  const spec = gotThrough ? chain[agent] : undefined;
  const player = spec && { ...spec, model: event.model ?? spec.model };
  const others = (run.cast[role] ?? []).filter((other) => JSON.stringify(other) !== JSON.stringify(player));
  return {
    ...run,
    spend: addCall(run.spend, { task, role, usage }),
    standings: { ...run.standings, [role]: standings },
    cast: player ? { ...run.cast, [role]: [...others, player] } : run.cast,
  };
}

/** The spend with the calls that are under way, or were when twokey died, as far as they were metered. */
export function spendOf({ spend, tasks }: RunState): RunState["spend"] {
  return tasks.reduce((sum, { id, openCall }) => (openCall ? addCall(sum, { task: id, ...openCall }) : sum), spend);
}
