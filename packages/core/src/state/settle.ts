import { type Allowance, covers, type Proposal } from "../schema/amendment.ts";
import type { LadderResult, RungResult } from "../schema/evidence.ts";

/** Marks the proposals that have leave. Once all of them have, the rungs that were red for their sake are green. */
export function settle(ladder: LadderResult, allowances: readonly Allowance[]): LadderResult {
  if (openProposals(ladder).length === 0) return ladder;
  const byId = new Map<string, Allowance[]>();
  for (const allowance of allowances) byId.set(allowance.id, [...(byId.get(allowance.id) ?? []), allowance]);
  const proposals = (ladder.proposals ?? []).map((proposal): Proposal => {
    const leave = byId.get(proposal.id)?.find((allowance) => covers(allowance, proposal));
    if (!leave || proposal.allowed) return proposal;
    return {
      ...proposal,
      allowed: leave.by === "arbiter" ? { by: leave.by, because: leave.because } : { by: leave.by },
    };
  });
  const isAllowed = proposals.every(({ allowed }) => allowed);
  return { ...ladder, proposals, rungs: isAllowed ? ladder.rungs.map(excuse) : ladder.rungs };
}

export function openProposals(ladder: LadderResult | undefined): Proposal[] {
  return ladder?.proposals?.filter(({ allowed }) => !allowed) ?? [];
}

/** Only a rung that runs or builds the tests, that looks for secrets, or that is another task's can be excused. */
export function excuse(rung: RungResult): RungResult {
  const isExcusable = rung.of !== undefined || ["setup", "build", "command", "secret"].includes(rung.kind);
  if (rung.status !== "fail" || !isExcusable) return rung;
  const { output: _output, failures: _failures, signature: _signature, ...rest } = rung;
  return { ...rest, status: "pass", isExcused: true };
}
