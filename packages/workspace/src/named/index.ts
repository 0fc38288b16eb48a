export {
  branchOf,
  inspectNamed,
  isCheckout,
  mainCheckoutOf,
  type NamedWorktree,
  type Registration,
  registrations,
  requireName,
} from "../git/worktree-list.ts";
export { CARRIED_OVER, commitNamed, forkPoint, heldByUser, isAtBase } from "../history/named-commit.ts";
export { createNamed, discardNamed, environmentFor, leadsToOrigin, tipOf } from "./create.ts";
export { commitsAhead, rescue, unsavedIn } from "./unsaved.ts";
