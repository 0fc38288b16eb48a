export { type ArbiterBrief, arbiterPrompt } from "./amendments/arbiter-prompt.ts";
export { readAllowances } from "./amendments/arbiter-reply.ts";
export { landedCheckProposal } from "./amendments/proposal.ts";
export { describeAmendment, describeEvidence, describeProposal } from "./amendments/words.ts";
export { type Bar, type BarPreview, previewBar, readBar } from "./bar.ts";
export { takeBaseline } from "./baseline.ts";
export type { Bench } from "./bench.ts";
export { checkMerge } from "./check-merge.ts";
export type { CommandPlace, Confine } from "./confine.ts";
export { objectionsToIdleTests, objectionsToResult, objectionsToText, preservesBehaviour } from "./draft.ts";
export { objectionsToStyle } from "./draft-lint.ts";
export { Fence } from "./fence.ts";
export { jsonObjectsIn } from "./json-in-text.ts";
export { readChange, ruleOutChance, runLadder } from "./ladder.ts";
export { namedProbes } from "./named-probes.ts";
export { globMatcher } from "./protection/globs.ts";
export { withFrozenFiles } from "./protection/inherited.ts";
export { readJUnit } from "./reports/junit.ts";
export { readOutput } from "./reports/output.ts";
export type { Report } from "./reports/report.ts";
export { commandsOf, convene, type PanelRequest } from "./review/panel.ts";
export { invitesProbes } from "./review/prompt.ts";
export { describeFault, describeRung, listOf } from "./rung-words.ts";
export type { CustomRung } from "./rungs/custom.ts";
export { withoutPasses } from "./rungs/failures.ts";
export { filesMatching, globOf } from "./rungs/output.ts";
export { scopeRung } from "./rungs/scope.ts";
export { runScript } from "./rungs/script.ts";
export { install, installAdded, installFor } from "./setup/for-checkout.ts";
export { setupForStart } from "./setup/for-start.ts";
export {
  describeCaveat,
  describeCheck,
  describeDivergence,
  describeFailedCall,
  describeFinding,
  describeObjection,
} from "./words.ts";
