import type { Block } from "./markdown.ts";
import { boardPage } from "./pages/board.ts";
import { decisionsPage } from "./pages/decisions.ts";
import { findingsPage } from "./pages/findings.ts";
import { goalPage } from "./pages/goal.ts";
import { handoffPage } from "./pages/handoff.ts";
import { implementationPage } from "./pages/implementation.ts";
import { planPage } from "./pages/plan.ts";
import { tasksPage } from "./pages/tasks.ts";
import type { RunRecord } from "./run-record.ts";

export interface Page {
  file: string;
  title: string;
  /** A page with no blocks is not written. */
  blocks(record: RunRecord): Block[];
}

/** The files of a run's record. */
export const PAGES: readonly Page[] = [
  { file: "00-goal.md", title: "Goal", blocks: goalPage },
  { file: "01-plan.md", title: "Plan", blocks: planPage },
  { file: "02-tasks.md", title: "Tasks", blocks: tasksPage },
  { file: "03-decisions.md", title: "Decisions", blocks: decisionsPage },
  { file: "04-implementation-summary.md", title: "Implementation Summary", blocks: implementationPage },
  { file: "05-review-findings.md", title: "Review Findings", blocks: findingsPage },
  { file: "06-handoff.md", title: "Handoff", blocks: handoffPage },
  { file: "coordination.md", title: "Coordination", blocks: boardPage },
];
