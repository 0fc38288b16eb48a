import type { LadderResult, ObjectId, RungResult, RunState, TaskState } from "@twokey/core";
import { firstNotGreen, MAIN_TASK, settle, slotsOf } from "@twokey/core/internal";
import { landedCheckProposal } from "@twokey/verify/internal";
import type { RunContext } from "../context/context.ts";
import { climb } from "./checks.ts";

/** Runs each landed task's checks on the final tree. Only a person can let one stay red. */
export async function withLandedChecks(
  run: RunContext,
  ladder: LadderResult,
  tree: ObjectId,
  signal: AbortSignal,
): Promise<LadderResult> {
  const pending = tasksToCheck(run.state, tree);
  const reds: (RungResult & { of: string })[] = [];
  const work = async () => {
    for (let task = pending.shift(); task; task = pending.shift()) {
      const sealed = await run.sealed(task.id);
      // Acceptance has its own rungs for what the tasks deliver, which know that a later task may remove it.
      const bar = { ...sealed.bar, contract: { ...task.contract, checks: runChecksOf(task) } };
      const red = redOf(await climb(run, { ...sealed, bar }, tree, { signal, isMerged: true, outputs: [] }), ladder);
      if (red) reds.push({ ...red, of: task.id });
    }
  };
  const workers = Array.from({ length: slotsOf(run.state.settings) }, work);
  // No check may outlive the step, even when another has thrown.
  await Promise.allSettled(workers);
  await Promise.all(workers);

  const broken = reds.find(({ status }) => status === "error");
  if (broken)
    return {
      ...ladder,
      proposals: undefined,
      rungs: [...ladder.rungs.filter(({ status }) => status === "pass"), broken],
    };
  if (reds.length === 0) return ladder;
  reds.sort((a, b) => a.of.localeCompare(b.of));
  const proposals = [...(ladder.proposals ?? []), ...reds.map(({ of }) => landedCheckProposal(of))];
  return settle({ ...ladder, rungs: [...ladder.rungs, ...reds], proposals }, run.task(MAIN_TASK).amending.allowances);
}

/** The red rung of a further ladder, unless all that it lacks is leave which `first` asks for anyway. */
export function redOf(further: LadderResult, first: LadderResult): RungResult | undefined {
  const isAskedAnyway = further.proposals?.every(
    ({ id, allowed }) => allowed || first.proposals?.some((own) => own.id === id),
  );
  return isAskedAnyway ? undefined : firstNotGreen(further);
}

/** Of tasks with the same checks the last to land stands for all, and none is run where its result is known. */
function tasksToCheck({ tasks, merge }: RunState, tree: ObjectId): TaskState[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const keyOf = (task: TaskState) => JSON.stringify([runChecksOf(task), task.contract.job && task.id]);
  const landed = (merge?.landings ?? []).flatMap(({ task }) => byId.get(task) ?? []);
  const lasting = landed.filter((task) => !task.temporary && task.baseline && runChecksOf(task).length > 0);
  const rechecked = merge?.tree === tree ? merge.landings.at(-1)?.rechecked : [];
  const isKnown = ({ id, attempt, machine }: TaskState) =>
    (attempt?.tree === tree && !machine) || rechecked?.includes(id);
  return [...new Map(lasting.map((task) => [keyOf(task), task])).values()].filter((task) => !isKnown(task));
}

function runChecksOf({ contract }: TaskState): TaskState["contract"]["checks"] {
  return contract.checks.filter(({ kind }) => kind !== "artifact");
}
