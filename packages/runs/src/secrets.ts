import { Role, type RunState } from "@twokey/core";
import { chainOf, mainOf, type Start } from "@twokey/core/internal";
import type { Store } from "@twokey/workspace";
import { IgnoreRules, Secrets } from "@twokey/workspace/internal";

export type Mask = (text: string) => string;

/** The fields that hold what a program or an agent has said. */
const SAID =
  "stdout stderr failures failing passedAtSeal failedAtSeal summary answer names detail remedy reason description text faults remarks diff".split(
    " ",
  );
/** What is hashed at Seal must keep its hash. */
const FROZEN = ["contract", "plan"];

/** The agents' keys, and the variables that the checks are passed. */
export function namedSecrets(state: RunState): string[] {
  const keys = Role.options
    .flatMap((role) => chainOf(state.settings, role))
    .flatMap(({ apiKeyEnv }) => apiKeyEnv ?? []);
  return [...keys, ...(mainOf(state)?.contract.env ?? [])];
}

/** A run's secrets: those of this process, and of the project's env files. `ignored` stands in for the paths of Seal. */
export async function secretsOf(
  state: RunState,
  store: Store,
  { start = mainOf(state)?.seal?.start, ignored }: { start?: Start; ignored?: readonly string[] } = {},
): Promise<Secrets> {
  if (!start) return Secrets.ofEnv(namedSecrets(state));
  return Secrets.ofProject({
    store,
    root: state.project.root,
    tree: start.tree,
    ignored: ignored ?? (await store.getRecord(start.ignoreRules, IgnoreRules)).present,
    named: namedSecrets(state),
    told: [state.goal, ...state.notes].join("\n"),
  });
}

/** A copy of plain data in which all that was said is masked. Ids, paths and hashes are left as they are. */
export function masked<Data>(data: Data, mask: Mask, isSaid = false): Data {
  if (typeof data === "string") return isSaid ? (mask(data) as Data) : data;
  if (Array.isArray(data)) return data.map((item) => masked(item, mask, isSaid)) as Data;
  if (typeof data !== "object" || data === null) return data;
  const entries = Object.entries(data).map(([key, held]) => [
    key,
    FROZEN.includes(key) ? held : masked(held, mask, SAID.includes(key)),
  ]);
  return Object.fromEntries(entries) as Data;
}
