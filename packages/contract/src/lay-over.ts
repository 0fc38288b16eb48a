import { asList, type ContractSource } from "./source.ts";

/**
 * A contract with more laid over it. Lists add to its own, and other values replace them. Where neither has a quorum,
 * each of a panel's `reviewers` has a vote.
 */
export function layOver(base: ContractSource | undefined, more: ContractSource, reviewers?: number): ContractSource {
  const quorum = more.quorum ?? base?.quorum ?? reviewers;
  const both = (key: "protect" | "unprotect" | "knownFailures" | "env") => [
    ...asList(base?.[key]),
    ...asList(more[key]),
  ];
  return {
    ...base,
    ...Object.fromEntries(Object.entries({ ...more, quorum }).filter(([, value]) => value !== undefined)),
    checks: [...asList(base?.checks), ...asList(more.checks)],
    protect: both("protect"),
    unprotect: both("unprotect"),
    knownFailures: both("knownFailures"),
    env: both("env"),
  };
}
