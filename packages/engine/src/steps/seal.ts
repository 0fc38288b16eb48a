import { isDeepStrictEqual } from "node:util";
import { compileContract, contractText, hashContract, readContractText } from "@twokey/contract";
import { heldOutBytes } from "@twokey/contract/internal";
import { type Contract, type TaskId, type TaskState, UsageError } from "@twokey/core";
import type { BarPreview, SealPreview, Start, Untimed } from "@twokey/core/internal";
import { filesInTheWay, placeFiles, readHeldOut, storeHeldOut } from "@twokey/verify/internal";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";
import type { SealAnswer } from "../host.ts";
import { sealAnswerOf } from "./responses.ts";

export function previewSeal(contract: Contract, bar: BarPreview, task?: TaskState): SealPreview {
  return {
    ...bar,
    ...(task?.child && { task: task.id }),
    contract,
    contractHash: hashContract(contract),
    hasAuthor: task?.generate === true,
    objections: task?.drafting.objections ?? [],
    red: task?.drafting.red,
  };
}

export const seal: Performer<"seal"> = async (run, { task: id }, signal) => {
  const task = run.task(id);
  if (!task.child) return askToSeal(run, id, signal);
  // The plan's Seal covered the checks that it gives, and a task that is done again keeps its contract.
  const contractHash = hashContract(task.contract);
  const answer = task.seal || !task.generate ? undefined : await askToSeal(run, id, signal);
  if (answer && answer.type !== "contract.sealed") return answer;
  return { type: "contract.sealed", task: id, contractHash, by: answer?.by ?? "plan", ...(await run.trees.fork(task)) };
};

async function askToSeal(run: RunContext, task: TaskId, signal: AbortSignal): Promise<Untimed> {
  const { settings, project, ancestry } = run.state;
  const { store } = run.worktree;
  // The user may edit files while the prompt waits. Those edits are theirs, so the snapshot is taken again after
  // it, and if they changed what is protected, so is the question.
  for (let approved: SealPreview | undefined; ; ) {
    signal.throwIfAborted();
    const staged = await run.staged(run.task(task));
    const bar = await run.ports.checks.preview(staged.bar);
    const preview = { ...previewSeal(staged.task.contract, bar, staged.task), inFolder: run.state.inFolder };
    const { contract, contractHash } = preview;
    const isApproved = isDeepStrictEqual(preview, approved);
    if (settings.autonomous) run.report({ type: "seal", preview });
    if (isApproved || settings.autonomous) {
      const [inTheWay] = staged.task.child ? [] : filesInTheWay(contract, project, ancestry?.contract);
      if (inTheWay) throw new Error(`the contract would replace ${inTheWay}; move that file away`);
      const by = settings.autonomous ? "autonomous" : "user";
      const own = staged.task.child ? {} : { head: staged.head, work: await carriedWork(run, staged.start) };
      return { type: "contract.sealed", task, contractHash, by, start: staged.start, ...own };
    }
    const answer = await askPerson(run, preview, signal);
    signal.throwIfAborted();
    if (!answer) return { type: "run.stopped", task, reason: { code: "seal-rejected" } };
    if (answer !== true && "feedback" in answer) return { type: "draft.returned", task, feedback: answer.feedback };
    if (answer !== true) {
      await storeHeldOut(store, heldOutBytes(answer.edited));
      const { job } = contract;
      const edited = { ...compileContract({ goal: contract.goal, ...answer.edited }, { isSeed: !!job }), job };
      return { type: "draft.edited", task, contract: staged.task.child ? { ...edited, inPlace: false } : edited };
    }
    approved = preview;
  }
}

/** The work of an earlier run that this one goes on from. */
async function carriedWork({ state: { carried }, trees }: RunContext, start: Start) {
  return carried && trees.merge({ base: carried.from, ours: start.tree, theirs: carried.to });
}

function askPerson(run: RunContext, preview: SealPreview, signal: AbortSignal): Promise<SealAnswer | undefined> {
  const { host, worktree } = run;
  const { contract, hasAuthor: hasWriter } = preview;
  const asFile = async () => contractText(contract, await readHeldOut(worktree.store, contract));
  const describe = async () => {
    run.report({ type: "seal", preview });
    // The question is left in the run's folder, which a worker is sent to, so it holds no held-out test.
    return { kind: "contract", preview, text: contractText({ ...contract, holdout: undefined }) } as const;
  };
  const edit = (text: string) => {
    if (contract.holdout) throw new UsageError("a contract with held-out files can be edited only at its terminal");
    return readContractText(text, "contract.yml");
  };
  const approve = host.approve?.bind(host);
  const local = approve && ((either: AbortSignal) => approve(preview, either, asFile));
  return run.control.ask<SealAnswer>(
    describe,
    { local, read: (response) => sealAnswerOf(response, { hasWriter, edit }) },
    signal,
  );
}

export const prepare: Performer<"prepare"> = async (run, { task }, signal) => {
  const sealed = await run.sealed(task);
  if (run.state.inFolder && !sealed.task.child)
    placeFiles(sealed.task.contract, run.state.project, run.state.ancestry?.contract);
  return { type: "task.prepared", task, baseline: await run.ports.checks.baseline(sealed, signal) };
};
