export { findProgram } from "./find-program.ts";
export { watchLimits } from "./limits.ts";
export { type Excerpt, excerptText } from "./output/excerpt.ts";
export { LogFile } from "./output/log-file.ts";
export { type ProcessEnd, type ProcessOptions, type ProcessResult, runProcess } from "./run-process.ts";
export { currentOwner } from "./tree/marks.ts";
export { endProcessesOf, ownedEnv } from "./tree/owner.ts";
