export { type Environment, withoutSecrets } from "./environment.ts";
export { findProject } from "./project.ts";
export { CleanRoom } from "./room/clean-room.ts";
export { boundedDiff, diffStat, type FilePatch, type FileStat } from "./store/diff.ts";
export { Store, type TreeChange, type TreeEntry } from "./store/store.ts";
export { lendTree, settleLoan } from "./worktree/loan.ts";
export { Worktree } from "./worktree/worktree.ts";
