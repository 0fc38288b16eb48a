import fs from "node:fs";
import path from "node:path";
import { MAIN_TASK } from "@twokey/core/internal";
import { carry, PREDICATE_TYPE, Privacy, type Receipt, STATEMENT_TYPE } from "@twokey/verify/internal";
import { reportPaths } from "@twokey/wave/internal";
import type { Store } from "@twokey/workspace";
import { type RunLocation, writeAtomically } from "@twokey/workspace/internal";
import { withoutIgnoredArtifacts } from "../change/artifacts.ts";
import { secretsOf } from "../secrets.ts";
import { accountOf, readHistory } from "./account.ts";

/**
 * The path of the receipt of a run that is DONE, which is written from the log if it is missing. Null if it cannot be,
 * as when the snapshots have been cleared away: the verdict stands without it.
 */
export async function ensureReceipt(location: RunLocation, store: Store): Promise<string | null> {
  const file = path.join(location.folder, "receipt.json");
  if (fs.existsSync(file)) return file;
  try {
    await writeAtomically(file, `${JSON.stringify(await receiptOf(location, store), null, 2)}\n`);
    return file;
  } catch {
    return null;
  }
}

async function receiptOf({ logPath, projectFolder, runId }: RunLocation, store: Store): Promise<Receipt> {
  const history = readHistory(logPath);
  const { project, tasks } = history.state;
  const task = tasks.find(({ id }) => id === MAIN_TASK);
  if (task?.phase !== "done" || !task.seal || !task.attempt) throw new Error(`run ${runId} is not DONE`);
  const { contract, seal, attempt } = task;
  const final = await withoutIgnoredArtifacts(store, history.state, attempt.tree);
  const judged = final === attempt.tree ? undefined : attempt.tree;
  const trees = { start: seal.start.tree, original: seal.start.original, final, judged };
  const places = { project: project.root, state: path.join(projectFolder, "..", "..") };
  const privacy = new Privacy(places, await secretsOf(history.state, store));
  const heldOut = contract.holdout?.files.map(({ id }) => id) ?? [];
  const used = new Set(attempt.ladder?.proposals?.map(({ id }) => id));
  const allowances = task.amending.allowances.filter(({ id }) => used.has(id));
  return {
    _type: STATEMENT_TYPE,
    subject: [{ name: "tree", digest: { gitTree: trees.final } }],
    predicateType: PREDICATE_TYPE,
    predicate: {
      runId,
      folder: project.folder,
      isRepository: project.isRepository,
      contractHash: seal.contractHash,
      contract,
      trees,
      reports: history.state.planning?.plan?.wave && reportPaths(history.state),
      ...privacy.mask({ ...accountOf(history, task), allowances }),
      ...(await carry(store, trees, { privacy, heldOut })),
    },
  };
}
