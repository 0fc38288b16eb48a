import { isDeepStrictEqual } from "node:util";
import { compileContract, contractText, hashContract, heldOutBytes } from "@twokey/contract";
import type { TaskState } from "@twokey/core";
import { type Bar, previewBar } from "@twokey/verify";
import { filesInTheWay, placeFiles, readHeldOut, storeHeldOut } from "../contract/own-files.ts";
import type { SealPreview } from "../host.ts";
import type { Performer } from "./performer.ts";

export async function previewSeal(bar: Bar, task?: TaskState): Promise<SealPreview> {
  const { contract } = bar;
  return {
    ...(await previewBar(bar)),
    contract,
    contractHash: hashContract(contract),
    hasAuthor: task?.generate === true,
    objections: task?.drafting.objections ?? [],
  };
}

export const seal: Performer<"seal"> = async (run, { task }, signal) => {
  const { settings, project, ancestry } = run.state;
  const { store } = run.worktree;
  // The user may edit files while the prompt waits. Those edits are theirs, so the snapshot is taken again after
  // it, and if they changed what is protected, so is the question.
  for (let approved: SealPreview | undefined; ; ) {
    const staged = await run.staged(run.task(task));
    const preview = await previewSeal(staged.bar, staged.task);
    const { contract, contractHash } = preview;
    const isApproved = isDeepStrictEqual(preview, approved);
    if (!isApproved) run.report({ type: "seal", preview });
    if (isApproved || settings.autonomous) {
      const [inTheWay] = filesInTheWay(contract, project, ancestry?.contract);
      if (inTheWay) throw new Error(`the contract would replace ${inTheWay}; move that file away`);
      return {
        type: "contract.sealed",
        task,
        contractHash,
        by: settings.autonomous ? "autonomous" : "user",
        start: staged.start,
      };
    }
    const answer = await run.host.approve?.(preview, signal, async () =>
      contractText(contract, await readHeldOut(store, contract)),
    );
    signal.throwIfAborted();
    if (!answer) return { type: "run.stopped", task, reason: { code: "seal-rejected" } };
    if (answer !== true && "feedback" in answer) return { type: "draft.returned", task, feedback: answer.feedback };
    if (answer !== true) {
      await storeHeldOut(store, heldOutBytes(answer.edited));
      return { type: "draft.edited", task, contract: compileContract({ goal: contract.goal, ...answer.edited }) };
    }
    approved = preview;
  }
};

export const prepare: Performer<"prepare"> = async (run, { task }, signal) => {
  const sealed = await run.sealed(task);
  placeFiles(sealed.task.contract, run.state.project, run.state.ancestry?.contract);
  return { type: "task.prepared", task, baseline: await run.baseline(sealed, signal) };
};
