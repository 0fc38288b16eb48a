import type { ObjectId, RungResult } from "@twokey/core";
import { approvalsOf, type Proposal } from "@twokey/core/internal";
import type { VerifyResult } from "../change/result.ts";
import type { SessionRecord } from "./record.ts";

/**
 * `blocked` sends the agent back, and every other outcome lets it stop. `red-before` is a check that was red at the
 * start and names no test that is worse now. `unjudged` is a fault of twokey's or of the machine.
 */
export type SessionOutcome = "green" | "blocked" | "stood-by" | "red-before" | "gave-up" | "unjudged";

export const MOST_BLOCKS = 5;

export function ruleOnStop(
  session: SessionRecord,
  tree: ObjectId,
  result: VerifyResult,
): { outcome: SessionOutcome; next: SessionRecord } {
  const outcome = outcomeOf(session, result);
  const proposals = result.approval?.proposals ?? [];
  if (outcome === "blocked") {
    const sentBack = [...new Set([...session.sentBack, ...proposals.map(({ id }) => id)])];
    return { outcome, next: { ...session, sentBack, blocks: session.blocks + 1, settled: undefined } };
  }
  const stoodBy = [...session.stoodBy, ...(outcome === "stood-by" ? approvalsOf(proposals) : [])];
  const settled = outcome === "unjudged" ? undefined : { tree, isRed: outcome === "gave-up" };
  return { outcome, next: { ...session, stoodBy, settled, blocks: 0 } };
}

function outcomeOf(
  { blocks, sentBack, baseline }: SessionRecord,
  { reason, checks, approval }: VerifyResult,
): SessionOutcome {
  if (!reason) return "green";
  const rung = checks.find(({ status }) => status !== "pass");
  // A timeout may be an endless loop of the agent's.
  const isError = rung?.status === "error" && rung.fault?.code !== "timeout";
  if (isError || reason.code === "baseline-failed" || reason.code === "interrupted") return "unjudged";
  // Taking out a failing test is no edit to what it expects.
  const mayStand = ({ id, how, personOnly }: Proposal) =>
    sentBack.includes(id) && how !== "set-aside" && !(how === "remove" && personOnly === "red-at-seal");
  if (approval?.proposals.every(mayStand)) return "stood-by";
  const before = baseline?.rungs.find(({ kind, command }) => kind === rung?.kind && command === rung.command);
  const isUnnamed = (tests: RungResult["tests"]) => !tests || tests.failing.length + tests.passed === 0;
  if (
    !approval &&
    before?.status === "fail" &&
    rung?.fault?.code === "exit" &&
    isUnnamed(before.tests) &&
    isUnnamed(rung.tests)
  )
    return "red-before";
  return blocks < MOST_BLOCKS ? "blocked" : "gave-up";
}
