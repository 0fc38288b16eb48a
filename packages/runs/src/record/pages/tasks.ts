import { iterationsOf } from "@twokey/core/internal";
import { type Block, code, facts, filled, section, short } from "../markdown.ts";
import { type RunRecord, statusOf } from "../run-record.ts";
import { barOf } from "./goal.ts";

export function tasksPage(record: RunRecord): Block[] {
  const { tasks, merge, planning } = record.state;
  const unsealed =
    planning?.plan && !merge ? ["The plan is not sealed, so its tasks are not part of the run yet."] : [];
  const sections = tasks.flatMap((task) => {
    const { id, contract, scope, dependsOn, seal, origin, child } = task;
    const bar = filled(barOf(contract));
    return section(merge && !child ? `${id} (acceptance)` : id, [
      { quote: contract.goal },
      facts({
        Status: statusOf(record, id),
        Iterations: String(iterationsOf(task)),
        Contract: seal ? short(seal.contractHash) : "not sealed",
        "Spawned by": origin && `${code(origin.spawner)}, from the template ${code(origin.template)}`,
        Dependencies: code(...dependsOn),
        "Allowed changes": code(...(scope?.owns ?? [])),
        "Forbidden changes": code(...(scope?.forbids ?? [])),
        Delivers: code(
          ...(scope?.delivers ?? []),
          ...(contract.job?.outputs ?? []).flatMap(({ path, isDeleted }) => (isDeleted ? [] : path)),
        ),
      }),
      { heading: "Verification Set", level: 3 },
      ...bar,
    ]);
  });
  return [...unsealed, ...sections];
}
