import fs from "node:fs";
import path from "node:path";
import { hashContract, hashPlan } from "@twokey/contract";
import { type RunEvent, type RunState, runStatus, UsageError } from "@twokey/core";
import { mainOf, subjectOf } from "@twokey/core/internal";
import { parseReceipt } from "@twokey/verify/internal";
import type { RunLocation } from "@twokey/workspace/internal";
import * as z from "zod";

const RECEIPT = "receipt.json";
const WithPlan = z.object({ predicate: z.object({ plan: z.object({ planHash: z.string() }) }) });

/** What is compared, and its value on each side. */
type Pair = readonly [what: string, one: string | undefined, other: string | undefined];

/** Where a Seal's hash is not that of what it sealed. */
export function hashFaults(event: RunEvent, { tasks, planning, ancestry }: RunState): string[] {
  const pairs: Pair[] = [];
  const faults: string[] = [];
  if (event.type === "contract.sealed") {
    const task = tasks.find(({ id }) => id === event.task);
    pairs.push([`the contract of ${event.task}`, event.contractHash, task && hashContract(task.contract)]);
    if (ancestry && !task?.child)
      pairs.push(["the contract that was replaced", ancestry.contractHash, hashContract(ancestry.contract)]);
  }
  if (event.type === "plan.sealed" && planning?.plan) {
    pairs.push(["the plan", event.planHash, hashPlan(planning.plan)]);
    for (const [index, { id, verify }] of planning.plan.tasks.entries()) {
      const checks = event.tasks[index]?.contract.checks.map(subjectOf) ?? [];
      const lost = verify.filter((run) => !checks.includes(run));
      faults.push(...lost.map((run) => `the plan gives ${id} the check \`${run}\`, and its contract lacks it`));
    }
  }
  const wrong = unequal(pairs).map(([what, sealed, now]) => `${what} is sealed as ${sealed}, and hashes to ${now}`);
  return [...wrong, ...faults];
}

export function receiptTextOf({ folder }: RunLocation): string | undefined {
  const file = path.join(folder, RECEIPT);
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
}

/** Where a receipt says something else than the state that the log folds to. */
export function receiptFaults(text: string, state: RunState): string[] {
  try {
    return unequal(claimsOf(text, state)).map(
      ([what, claimed = "none", folded = "none"]) => `${what} is ${claimed} in the receipt, and ${folded} in the log`,
    );
  } catch (error) {
    if (error instanceof UsageError) return [error.message];
    throw error;
  }
}

function claimsOf(text: string, state: RunState): Pair[] {
  const { subject, predicate } = parseReceipt(text, RECEIPT);
  if (state.status !== "done") return [["the status", "DONE", runStatus(state, false)]];
  const { seal, attempt } = mainOf(state) ?? {};
  const planHash = WithPlan.safeParse(JSON.parse(text.trim())).data?.predicate.plan.planHash;
  return [
    ["the run", predicate.runId, state.runId],
    ["the contract's hash", predicate.contractHash, seal?.contractHash],
    ["the hash of the contract's content", hashContract(predicate.contract), seal?.contractHash],
    ["the plan's hash", planHash, state.planning?.planHash],
    ["the start tree", predicate.trees.start, seal?.start.tree],
    ["the final tree", predicate.trees.judged ?? predicate.trees.final, attempt?.tree],
    ["the subject", subject[0].digest.gitTree, attempt?.tree],
  ];
}

function unequal(pairs: readonly Pair[]): Pair[] {
  return pairs.filter(([, one, other]) => one !== other);
}
