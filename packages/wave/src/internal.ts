// For twokey's own packages. Any release may change it.
export { CheckScheduler } from "./check-scheduler.ts";
export { reportPaths, writeReports } from "./closure/write-reports.ts";
export { draftWave } from "./draft/draft.ts";
export { forkFor } from "./fork.ts";
export { landWith } from "./land.ts";
export { landedFiles } from "./landed-files.ts";
export { mailBrief } from "./notes/brief.ts";
export { previewPlan } from "./preview.ts";
export { placeInPlan } from "./review-brief.ts";
export {
  type Destination,
  enter,
  findDestination,
  previewWorktree,
  requireOwnPaths,
  requireSameWorktree,
  type WorktreePreview,
} from "./worktrees/enter.ts";
export { listWorktrees, removeWorktree, type WorktreeSummary } from "./worktrees/manage.ts";
