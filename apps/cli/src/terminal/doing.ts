import type { Command } from "@twokey/core";

/** The words for a step that is under way. */
export const DOING: Partial<Record<Command["type"], string>> = {
  draft: "The author is writing the contract",
  "try-draft": "Trying the draft",
  solve: "A throwaway solution is being written",
  plan: "The planner is writing the plan",
  finish: "Delivering the work",
  prepare: "Preparing the clean room",
  work: "The worker is at work",
  verify: "Checking",
  arbitrate: "The arbiter is reading the goal",
  review: "The reviewer is reading",
  "check-merge": "Checking the work together with your edits",
};
