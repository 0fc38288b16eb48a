// For twokey's own packages. Any release may change it.
export { runsByBranch } from "./branch-runs.ts";
export { workToCarry } from "./change/carry.ts";
export { withEdits } from "./change/own-change.ts";
export type { TurnChange } from "./change/turns.ts";
export { leave, type Question, questionFile, Request, Response, readLeft } from "./control/messages.ts";
export { deliver, requireDeliverable } from "./delivery/deliver.ts";
export {
  type FolderWrites,
  folderNow,
  folderWrites,
  mergeIntoFolder,
  recogniseWrite,
  settleFolder,
} from "./folder/write.ts";
export type { Logged } from "./follow.ts";
export { readIssue, readIssues } from "./issues.ts";
export { type RunReading, RunView } from "./live/run-view.ts";
export type { Verdict } from "./live/verdicts.ts";
export { Journal } from "./log/journal.ts";
export { LogDamage } from "./log/line.ts";
export { openLog, readWhole } from "./log/open-log.ts";
export { reopenLog } from "./log/side-files.ts";
export { precedentOf } from "./precedent.ts";
export type { Replay } from "./record/replay.ts";
export { caveatsToShow } from "./result/caveats.ts";
export { owesDelivery } from "./result/delivery.ts";
export { describeRun } from "./result/result.ts";
export { type Mask, masked, namedSecrets, secretsOf } from "./secrets.ts";
export type { AgentSession, SessionSummary } from "./sessions/sessions.ts";
export { Transcript } from "./sessions/transcript.ts";
export { doneMessage, hasWaiver } from "./text/done-message.ts";
export { fenced, inert, section } from "./text/markdown.ts";
export { oneLine, plain, spelledOut } from "./text/plain.ts";
export { listWaveRuns } from "./wave-runs.ts";
