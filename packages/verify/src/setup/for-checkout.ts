import type { Bar } from "../bar.ts";
import { dependenciesOf, inferSetupIn } from "../bench.ts";
import { type Execution, type ExecutionLimits, execute, type Venue } from "../rungs/command.ts";

/**
 * A checkout has the dependencies of the user's folder. This installs those that earlier tasks have added since. If that
 * fails, the worker finds out as a person would.
 */
export async function installAdded(
  bars: { bar: Bar; origin: Bar },
  place: Pick<Venue, "root" | "folder" | "env" | "sandboxFor">,
  limits: () => ExecutionLimits,
): Promise<void> {
  if ((await dependenciesOf(bars, bars.bar.files.tree, [])) !== "") await install(bars.bar, place, limits);
}

/** Runs a bar's setup, given or inferred, in a folder that holds its tree. Gives how it went, if there is one. */
export async function install(
  bar: Bar,
  place: Pick<Venue, "root" | "folder" | "env" | "sandboxFor">,
  limits: () => ExecutionLimits,
): Promise<Pick<Execution, "command" | "fault" | "output"> | undefined> {
  const command = bar.contract.setup ?? (await inferSetupIn(place, bar, [], { onlyMissing: false }));
  if (command === undefined) return undefined;
  const venue = { ...place, toVenue: String, toProject: String, newPaths: async () => [] };
  return execute({ kind: "setup", command, against: "delivered" }, venue, limits());
}
