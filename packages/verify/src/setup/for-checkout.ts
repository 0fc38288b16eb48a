import type { Bar } from "../bar.ts";
import { dependenciesOf, inferSetupIn } from "../bench.ts";
import { type ExecutionLimits, execute, type Venue } from "../rungs/command.ts";

/**
 * A checkout has the dependencies of the user's folder. This installs those that earlier tasks have added since. If that
 * fails, the worker finds out as a person would.
 */
export async function installAdded(
  bars: { bar: Bar; origin: Bar },
  place: Pick<Venue, "root" | "folder" | "env" | "sandboxFor">,
  limits: () => ExecutionLimits,
): Promise<void> {
  const { bar } = bars;
  if ((await dependenciesOf(bars, bar.files.tree, [])) === "") return;
  const command = bar.contract.setup ?? (await inferSetupIn(place, bar, [], { onlyMissing: false }));
  if (command === undefined) return;
  const venue = { ...place, toVenue: String, toProject: String, newPaths: async () => [] };
  await execute({ kind: "setup", command, against: "delivered" }, venue, limits());
}
