import type { ObjectId } from "@twokey/core";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { dependenciesOf, dependencyKey, inferSetupIn } from "../run/dependencies.ts";
import { type Execution, type ExecutionLimits, execute, type Venue } from "../run/execute.ts";

type Place = Pick<Venue, "root" | "folder" | "env" | "sandboxFor" | "mask">;

/**
 * A new checkout has the dependencies of the user's folder. This installs those that `tree` has added since. If that
 * fails, the worker finds out as a person would.
 */
export async function installAdded(
  { bar, origin, tree }: { bar: Bar; origin: Bar; tree: ObjectId },
  place: Place,
  limits: () => ExecutionLimits,
): Promise<void> {
  const changes = await bar.files.store.changes(bar.files.tree, tree);
  if ((await dependenciesOf({ bar, origin }, tree, changes)) !== "") await install(bar, place, limits, changes);
}

/** Runs a bar's setup, given or inferred, in a folder that holds its tree with `changes`. Gives how it went, if there is one. */
export async function install(
  bar: Bar,
  place: Place,
  limits: () => ExecutionLimits,
  changes: readonly TreeChange[] = [],
): Promise<Pick<Execution, "command" | "fault" | "output"> | undefined> {
  const command = bar.contract.setup ?? (await inferSetupIn(place, bar, changes, { onlyMissing: false }));
  if (command === undefined) return undefined;
  const venue = { ...place, toVenue: String, toProject: String, newPaths: async () => [] };
  return execute({ kind: "setup", command, against: "delivered" }, venue, limits());
}

/** The command that the user must run once their folder holds `tree`. Undefined if it asks for the same dependencies. */
export async function installFor(bar: Bar, tree: ObjectId): Promise<string | undefined> {
  const { files, contract, project } = bar;
  const changes = await files.store.changes(files.tree, tree);
  if ((await dependencyKey(files, changes, contract.setup)) === "") return undefined;
  return contract.setup ?? inferSetupIn(project, bar, changes, { onlyMissing: false });
}
