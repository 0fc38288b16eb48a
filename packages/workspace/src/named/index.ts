export { CARRIED_OVER, commitNamed, forkPoint, heldByUser, isAtBase } from "./commit.ts";
export { createNamed, discardNamed, environmentFor, leadsToOrigin, tipOf } from "./create.ts";
export {
  branchOf,
  inspectNamed,
  isCheckout,
  mainCheckoutOf,
  type NamedWorktree,
  type Registration,
  registrations,
  requireName,
} from "./registry.ts";
export { commitsAhead, rescue, unsavedIn } from "./unsaved.ts";
