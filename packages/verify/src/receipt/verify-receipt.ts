import path from "node:path";
import { type ContractSource, compileContract, hashContract } from "@twokey/contract";
import { heldOutBytes } from "@twokey/contract/internal";
import { type Contract, UsageError } from "@twokey/core";
import { listOf, type Project, type SandboxSettings } from "@twokey/core/internal";
import { findProject } from "@twokey/workspace";
import { Repository } from "@twokey/workspace/internal";
import { pathIn } from "../change/base.ts";
import { check, type VerifyHost } from "../change/judge.ts";
import type { Note } from "../change/notes.ts";
import { Refusal } from "../change/refusal.ts";
import type { VerifyResult } from "../change/result.ts";
import { storeHeldOut } from "../own-files.ts";
import { findFinalTree } from "./final-tree.ts";
import { parseReceipt, type Receipt } from "./format.ts";
import { rebuildStart } from "./start-tree.ts";

export interface ReceiptRequest {
  /** Any folder of the clone. */
  cwd: string;
  /** The receipt's text, and the file that it was read from. */
  receipt: { text: string; file: string };
  /** Files that may lie in the folder without being part of the work, such as the reports of an earlier check. */
  beside?: readonly string[];
  /** The commit that the run started from, for what the receipt could not carry. */
  base?: string;
  /** The run's held-out files. Without them that rung is skipped. */
  holdout?: ContractSource["holdout"];
  timeoutMs?: number;
  sandbox?: SandboxSettings;
}

/** Checks that a folder holds the tree that a receipt is for, and runs its deterministic ladder again. */
export async function verifyReceipt(request: ReceiptRequest, host: VerifyHost = {}): Promise<VerifyResult> {
  const { cwd, base, holdout, timeoutMs, sandbox } = request;
  const receipt = parseReceipt(request.receipt.text, request.receipt.file);
  const { contract: sealed, contractHash, trees, probes, weaknesses, runId, allowances } = receipt.predicate;
  const project = projectOf(await findProject(cwd), receipt);
  if (holdout) requireSameFiles(sealed, holdout);
  const contract = { ...(allowances ? sealed : asBeforeAmendments(sealed)), ...(!holdout && { holdout: undefined }) };
  const notes: Note[] = [
    { code: "reviews-not-repeated", runId },
    ...(sealed.holdout && !holdout ? [{ code: "holdout-skipped" as const, count: sealed.holdout.files.length }] : []),
    ...weaknesses.map(({ message }): Note => ({ code: "run-weakened", said: message })),
  ];
  const waived = weaknesses.flatMap(({ finding }) => finding ?? []);

  return check(
    { project, contract, contractHash, probes, waived, allowances, isRepeat: true, notes, timeoutMs, sandbox },
    host,
    async (worktree) => {
      if (hashContract(sealed) !== contractHash) throw new Refusal({ code: "receipt-altered", part: "contract" });
      if (receipt.subject[0].digest.gitTree !== trees.final)
        throw new Refusal({ code: "receipt-altered", part: "subject" });
      const { store } = worktree;
      const { ignoreRules, ...found } = await worktree.captureStart();
      // What a task delivers is in the tree that was judged, even where it is ignored.
      worktree.keep(receipt.predicate.startFiles?.map((file) => file.path) ?? []);
      const snapshot = found.tree === trees.final ? found.tree : await worktree.snapshot({ ...found, ignoreRules });
      const clone = { store, snapshot, repository: project.isRepository ? new Repository(project.root) : undefined };
      const beside = [request.receipt.file, ...(request.beside ?? [])].flatMap(
        (file) => pathIn(project.root, path.resolve(cwd, file)) ?? [],
      );
      const differences = await findFinalTree(clone, receipt, [...beside, ...(receipt.predicate.reports ?? [])]);
      await storeHeldOut(store, heldOutBytes({ checks: [], holdout }));
      const start = await rebuildStart(worktree, clone, receipt, { base, ignoreRules });
      return { start, tree: trees.final, notes: differences };
    },
  );
}

/** A run of the first release left snapshots unprotected, and needed one green whatever its goal. */
function asBeforeAmendments(contract: Contract): Contract {
  const snapshots = ["**/__snapshots__", "**/tap-snapshots", "**/.snapshots", "*.snap", "*.snapshot", "*.ambr"];
  return { ...contract, repeat: 1, unprotect: [...contract.unprotect, ...snapshots] };
}

/** The checks run where they did in the run, whichever folder of the clone this was started in. */
function projectOf(found: Project, { predicate: { folder, isRepository } }: Receipt): Project {
  const here = path.join(found.root, found.folder);
  // A folder that was no repository may have become part of one, and a repository may have been exported.
  if (!isRepository && found.folder !== "") return { root: here, folder, isRepository: false };
  if (!found.isRepository && folder !== "" && here.endsWith(`/${folder}`))
    return { ...found, root: here.slice(0, -folder.length - 1), folder };
  return { ...found, folder };
}

function requireSameFiles(contract: Contract, holdout: ContractSource["holdout"]): void {
  if (!contract.holdout) throw new UsageError("the receipt's run had no held-out files; drop --holdout");
  const given = compileContract({ goal: contract.goal, checks: [], holdout }, { isSeed: true }).holdout?.files ?? [];
  const lacking = contract.holdout.files.filter(({ id }) => !given.some((file) => file.id === id));
  if (lacking.length === 0) return;
  throw new UsageError(
    `the held-out files lack ${listOf(lacking.map((file) => file.path))} as the run had it; give the run's own, or drop --holdout`,
  );
}
