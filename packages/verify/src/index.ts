export { type Bar, type BarPreview, previewBar, readBar } from "./bar.ts";
export { takeBaseline } from "./baseline.ts";
export type { Bench } from "./bench.ts";
export { Fence } from "./fence.ts";
export { runLadder } from "./ladder.ts";
export { readJUnit } from "./reports/junit.ts";
export { readOutput } from "./reports/output.ts";
export type { Report } from "./reports/report.ts";
export { askApprover } from "./review/approver.ts";
export { tryInPlace } from "./trial.ts";
export {
  describeCaveat,
  describeDivergence,
  describeFailedCall,
  describeFault,
  describeRung,
  listOf,
} from "./words.ts";
