// For twokey's own packages. Any release may change it.
export { removePath } from "./copy.ts";
export type { Environment } from "./environment.ts";
export { commitOnto, commitToNewBranch } from "./history/commit-change.ts";
export { type GitPlaces, gitPlaces } from "./history/git-places.ts";
export { importTree } from "./history/import-tree.ts";
export { plantedDependencies } from "./history/planted.ts";
export { Repository } from "./history/repository.ts";
export { takeLock, tryLock } from "./lock.ts";
export { Relocation } from "./pool/relocation.ts";
export { releaseRoom } from "./pool/room/release.ts";
export { namesIn } from "./pool/surroundings.ts";
export { findSecrets } from "./secrets/find.ts";
export { Secrets } from "./secrets/secrets.ts";
export { makeStandIn } from "./stand-in.ts";
export { appendLines, syncFolder } from "./state/append-log.ts";
export {
  allProjects,
  controlFolder,
  createProjectFolder,
  findRun,
  newRunLocation,
  projectFolder,
  type RunLocation,
  type RunQuery,
  runFoldersIn,
  runsIn,
  sessionsFolder,
  stateFolder,
  storeFolder,
  taskFolder,
  worktreesFolder,
} from "./state/layout.ts";
export { isLive, liveRunsIn, lockRun, occupyFolder, withFolder, withRunLock } from "./state/lock.ts";
export { CheckoutRecord, CommitRecord, readRecord, writeRecord } from "./state/worktree-records.ts";
export { blobSizes, readBlobs, writeBlobs } from "./store/blobs.ts";
export { Courier } from "./store/courier.ts";
export type { MergeTrees } from "./store/merge.ts";
export { matchingLines } from "./store/search.ts";
export type { Applied } from "./worktree/apply.ts";
export { IgnoreRules, SealedRules } from "./worktree/ignore-rules.ts";
export { writeAtomically } from "./write-atomically.ts";
