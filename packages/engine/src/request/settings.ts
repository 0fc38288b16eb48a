import { type Contract, type Settings, UsageError } from "@twokey/core";
import { checksOf, completeSettings, type GivenSettings } from "@twokey/core/internal";
import type { Host } from "../host.ts";

/** The settings in full. Throws a `UsageError` for any that are not valid, or that this run cannot follow. */
export function checkSettings(
  given: GivenSettings,
  { contract, hasPlan }: { contract: Contract; hasPlan: boolean },
): Settings {
  const data = completeSettings({ ...given, mode: given.mode ?? (hasPlan ? "delegated" : undefined) });
  if (hasPlan && data.mode === "single")
    throw new UsageError("the mode single would set the plan aside; --mode delegated runs its tasks one at a time");
  if (data.cluster && /:\/\/[^/]*:[^/]*@|^https?:\/\/[^/]*@/.test(data.cluster.remote))
    throw new UsageError(
      "the remote's URL holds a credential, which would be logged and sent to every worker; leave it to git's credential helper or to ssh",
    );
  if (contract.inPlace && (usesPlan(data) || data.cluster || (data.candidates ?? 1) > 1)) {
    throw new UsageError(
      "candidates and the tasks of a plan work in copies of the project, so they cannot be verified in place; drop one or the other",
    );
  }
  return data;
}

/** `contract` and `plan` say which Seals are still to come. */
export function requireWayToSeal(
  settings: Settings,
  host: Host,
  { contract, plan }: { contract: boolean; plan: boolean },
): void {
  if (settings.cluster && !host.dispatcher)
    throw new UsageError("the settings name a cluster, and the host has no dispatcher for it");
  const lacking =
    contract && !host.approve ? "contract" : plan && usesPlan(settings) && !host.approvePlan ? "plan" : undefined;
  if (settings.autonomous || host.isAttended || !lacking) return;
  throw new UsageError(
    `there is no terminal at which to approve the ${lacking}; add -d (--autonomous) to seal it without the pause`,
  );
}

function usesPlan({ mode = "single" }: Settings): boolean {
  return mode !== "single";
}

export function requireRungs(contract: Contract, { rungs = {} }: Host): void {
  const lacking = checksOf(contract, "custom").find(({ name }) => !Object.hasOwn(rungs, name));
  if (lacking)
    throw new UsageError(
      `the contract has the custom check "${lacking.name}", and only a program that supplies that rung can run it`,
    );
}
