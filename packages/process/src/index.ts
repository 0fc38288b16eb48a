export { findProgram } from "./find-program.ts";
export { type Excerpt, excerptText } from "./output/excerpt.ts";
export { type ProcessEnd, type ProcessOptions, type ProcessResult, runProcess } from "./run-process.ts";
export { currentOwner } from "./tree/marks.ts";
export { endProcessesOf, ownedEnv } from "./tree/owner.ts";
